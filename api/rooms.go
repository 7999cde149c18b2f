package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

const maxRoomsPerUser = 20

// RoomList is some rooms, newest first.
type RoomList struct {
	Rooms []room.Listing `json:"rooms"`
}

func (a *API) roomRoutes() {
	route(a, huma.Operation{
		OperationID:   "addRoom",
		Method:        http.MethodPost,
		Path:          "/rooms",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Open a room, in which people drive tanks or play another game",
		Description:   "The caller is its host. All else happens on the socket /ws/rooms/{id}.",
	}, a.addRoom)
	route(a, huma.Operation{
		OperationID: "listRooms",
		Method:      http.MethodGet,
		Path:        "/rooms",
		Summary:     "List the newest 100 listed rooms that have someone in them",
	}, func(ctx context.Context, _ *struct{}) (*answer[RoomList], error) {
		rooms, err := a.Store.ListedRooms(ctx)
		return listRooms(ctx, rooms), err
	})
	route(a, huma.Operation{
		OperationID: "listMyRooms",
		Method:      http.MethodGet,
		Path:        "/me/rooms",
		Security:    signedIn,
		Summary:     "List the rooms that the caller is in",
	}, func(ctx context.Context, _ *struct{}) (*answer[RoomList], error) {
		rooms, err := a.Store.RoomsOf(ctx, caller(ctx).ID)
		return listRooms(ctx, rooms), err
	})
	route(a, huma.Operation{
		OperationID: "getRoom", Method: http.MethodGet, Path: "/rooms/{id}", Summary: "Describe a room",
	}, func(ctx context.Context, in *pathID) (*answer[room.Listing], error) {
		l, err := a.Store.Room(ctx, in.ID)
		return &answer[room.Listing]{describeRoom(ctx, &l)}, store.MissingAs(err, lobby.ErrNoRoom)
	})
	a.gameRoute()
}

// checkStillHost refuses a change to a room's running battle by anyone but the room's present host. The user who
// started the battle may no longer be the host.
func (a *API) checkStillHost(ctx context.Context, b store.Battle) error {
	if b.Kind != store.KindRoom || b.Ended() {
		return nil
	}
	l, err := a.Store.Room(ctx, b.Room.ID)
	self := l.User(caller(ctx).ID)
	if err == nil && (self == nil || self.ID != l.Host) {
		return huma.Error403Forbidden("until it ends, a room's battle belongs to the room's host")
	}
	return store.MissingAs(err, nil)
}

func describeRoom(ctx context.Context, l *lobby.Lobby) room.Listing {
	listing := l.Listing()
	listing.URL = cmp.Or(l.Settings.Game.Link("room", l.ID), link(ctx, "/rooms/"+l.ID))
	return listing
}

func listRooms(ctx context.Context, rooms []lobby.Lobby) *answer[RoomList] {
	list := RoomList{Rooms: make([]room.Listing, len(rooms))}
	for i := range rooms {
		list.Rooms[i] = describeRoom(ctx, &rooms[i])
	}
	return &answer[RoomList]{list}
}

func (a *API) addRoom(ctx context.Context, in *struct{ Body *room.SetupChanges }) (*answer[room.Listing], error) {
	if err := a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Battles); err != nil {
		return nil, err
	}
	host := caller(ctx)
	if err := a.Dispatcher.CheckStorage(ctx, host.ID); err != nil {
		return nil, err
	}
	changes := *cmp.Or(in.Body, &room.SetupChanges{})
	settings, err := room.NewSetup(lobby.NameAfter(host.Name), changes)
	if err != nil {
		return nil, refusal.New(refusal.Invalid, err.Error())
	}
	if err := a.Gate.CheckGamePage(host, settings.Game); err != nil {
		return nil, err
	}
	rooms, err := a.Store.RoomsOf(ctx, host.ID)
	if err != nil {
		return nil, err
	}
	if len(rooms) >= maxRoomsPerUser {
		return nil, refusal.OverLimit(access.QuotaWait, fmt.Sprintf("you are in %d rooms: leave one first", len(rooms)))
	}
	l := lobby.New(settings, host.ID, host.Name, time.Now())
	err = a.Store.AddRoom(ctx, l)
	return &answer[room.Listing]{describeRoom(ctx, l)}, err
}
