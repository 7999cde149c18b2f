package rooms_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/backup"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func about(m *e2e.Member, request string) room.Request {
	return room.Request{Type: request, Member: m.Room().You}
}

func chat(text string) room.Request { return room.Request{Type: "chat", Text: text} }

func untilAdmission(m *e2e.Member, admission string) {
	m.Until("the member is "+admission, func(s *e2e.Seen) bool {
		return slices.ContainsFunc(
			s.Room.Members,
			func(m room.Member) bool { return m.ID == s.Room.You && m.Admission == admission },
		)
	})
}

func listed(user *e2e.Client, path string) []room.Listing {
	var list api.RoomList
	user.Get("/api/v1"+path).Decode(http.StatusOK, &list)
	return list.Rooms
}

func TestTheLobbyAcrossTwoGateways(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		here, there := local.Gateway(), local.Gateway()
		hostUser, friendUser, pestUser, foeUser := here.Guest(), there.Guest(), there.Guest(), there.Guest()
		id := hostUser.OpenRoom(e2e.JSON{"name": "<b>Zoë\x00</b>", "listed": true, "approval": true})
		friendUser.OpenRoom(e2e.JSON{})
		host := hostUser.Join(id)
		e2e.Eventually(t, "only the listed room is listed", func() bool {
			rooms := listed(there, "/rooms")
			return len(rooms) == 1 && rooms[0].Settings.Name == "<b>Zoë </b>" &&
				strings.HasSuffix(rooms[0].URL, "/rooms/"+id)
		})
		endsWith(t, there.Join(id), frame.CloseSignedOut)
		endsWith(t, friendUser.Join("no-such-room"), frame.CloseUnknown)

		friend, pest, foe := friendUser.Join(id), pestUser.Join(id), foeUser.Join(id)
		refused(t, pest, chat("let me in"), "not let you in yet")
		host.Do(chat("only for insiders"), about(pest, "hold"), about(friend, "approve"), about(foe, "approve"))
		untilAdmission(pest, room.Held)
		untilLine(friend, "only for insiders")
		refused(t, friend, about(pest, "approve"), "only the host")
		host.Do(about(pest, "refuse"))
		if seen := endsWith(t, pest, room.CloseRefused); len(seen.Lines) > 0 || len(seen.Room.Members) != 2 {
			t.Errorf("from the door, one sees %+v and %+v", seen.Lines, seen.Room)
		}
		endsWith(t, pestUser.Join(id), room.CloseRefused)

		plan := room.Request{Type: "chat", Text: "the plan", ToTeam: true}
		refused(t, host, plan, "no team")
		refused(t, host, chat(strings.Repeat("a", room.MaxChatLength+1)), "500 characters")
		refused(t, host, addBot("sample/missing"), "there is no bot")
		host.Do(room.Request{Type: "team", Seat: 1, Team: 1}, room.Request{Type: "team", Seat: 2, Team: 1}, plan)
		foe.Do(room.Request{Type: "team", Seat: 3, Team: 1})
		untilLine(friend, "the plan")
		foe = foeUser.Join(id)
		untilLine(foe, "only for insiders")
		host.Do(about(foe, "kick"))
		if hasLine(endsWith(t, foe, room.CloseKicked), "the plan") {
			t.Error("joining a team shows its earlier chat")
		}
		endsWith(t, foeUser.Join(id), room.CloseKicked)

		host.Send(room.Request{Type: "leave"})
		endsWith(t, host, room.CloseLeft)
		friend.Until("the role passes on", func(s *e2e.Seen) bool { return s.Room.Host == s.Room.You })
		next := friendUser.Join(hostUser.OpenRoom(e2e.JSON{}))
		refused(t, next, room.Request{Type: "close"}, "only the host")
		friend.Send(room.Request{Type: "close"})
		endsWith(t, friend, room.CloseEnded)
		there.Get("/api/v1/rooms/"+id).Decode(http.StatusNotFound, nil)
	})
}

func TestMembersSeeEachOthersConnectionAndPing(t *testing.T) {
	t.Parallel()
	user := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Guest()
	id := user.OpenRoom(e2e.JSON{})
	host, friend := user.Join(id), user.Guest().Join(id)
	host.Until(
		"the friend has a ping",
		func(s *e2e.Seen) bool { return len(s.Room.Members) == 2 && s.Room.Members[1].Ping > 0 },
	)
	friend.Drop()
	host.Until("the friend is gone", func(s *e2e.Seen) bool { return !s.Room.Members[1].Connected })
	for range 200 {
		host.Send(chat("spam"))
	}
	host.Until("endless chat is refused", func(s *e2e.Seen) bool { return hasMessage(s, "too much at once") })
}

func TestRacingChangesAreAllKeptAndOldLinesGo(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		l := lobby.New(room.Defaults("a room"), "ada", "ada", time.Now())
		check(t, s.AddRoom(t.Context(), l))
		var writers sync.WaitGroup
		for range 8 {
			writers.Go(func() {
				_, err := s.ChangeRoom(t.Context(), l.ID, nil, func(l *lobby.Lobby) (err error) {
					for i := 0; i < 30 && err == nil; i++ {
						err = l.Apply(l.User("ada"), chat(fmt.Sprint(i)))
					}
					return err
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if lines, err := s.RoomLines(t.Context(), l.ID, 1, 0, 1000); len(lines) != 200 || lines[199].Seq != 241 {
			t.Errorf("%d lines are kept, %v", len(lines), err)
		}
	})
}

func TestRoomsAreExportedBackedUpErasedAndExpired(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		var dispatcher *dispatch.Dispatcher
		nobody := local.Gateway(func(c *gateway.Config) { dispatcher = c.Dispatcher })
		hostUser, friendUser := nobody.Guest(), nobody.Guest()
		id, lonely := hostUser.OpenRoom(e2e.JSON{}), hostUser.OpenRoom(e2e.JSON{})
		host, friend := hostUser.Join(id), friendUser.Join(id)
		name := host.Room().Members[0].Name
		friend.Do(ready, chat("a friend's words"))
		host.Do(chat("a host's words"), start)

		export := hostUser.Get("/api/v1/me/export").Body
		files, err := zip.NewReader(bytes.NewReader(export), int64(len(export)))
		check(t, err)
		if text, err := fs.ReadFile(
			files,
			"rooms.json",
		); !bytes.Contains(text, []byte("a host's words")) || !bytes.Contains(text, []byte(lonely)) ||
			bytes.Contains(text, []byte("friend's")) {
			t.Errorf("the export has %s, %v", text, err)
		}

		var saved bytes.Buffer
		_, err = backup.Write(t.Context(), databaseURL, &saved)
		check(t, err)
		copyURL := "sqlite:" + filepath.Join(t.TempDir(), "copy.db")
		_, err = backup.Restore(t.Context(), copyURL, &saved)
		check(t, err)
		copied := e2e.NewLocal(t, copyURL).Gateway()
		restored := friendUser.Through(copied).Join(id)
		if untilLine(restored, "a host's words"); restored.Room().Battle == nil {
			t.Error("the restored room has no battle")
		}

		hostUser.Call(http.MethodDelete, "/api/v1/me", nil).Decode(http.StatusNoContent, nil)
		host.End()
		nobody.Get("/api/v1/rooms/"+lonely).Decode(http.StatusNotFound, nil)
		friend = friendUser.Join(id)
		untilLine(friend, "a friend's words")
		check(t, dispatcher.CloseIdleRooms(t.Context(), time.Now().Add(-time.Hour)))
		friend.Do(addBot("sample/duck"), start)
		check(t, dispatcher.CloseIdleRooms(t.Context(), time.Now().Add(time.Hour)))
		seen := endsWith(t, friend, room.CloseEnded)
		if all := bytes.Join(seen.Messages, nil); bytes.Contains(all, []byte(name)) {
			t.Errorf("the deleted user is still in %s", all)
		}
		if state := nobody.Watch(seen.Room.Battle.WatchToken).
			ToEnd().
			Battle.State; state != store.Cancelled ||
			len(listed(friendUser, "/me/rooms")) > 0 {
			t.Errorf("the expired room's battle is %s", state)
		}
	})
}

func TestOnlyTheRoomsHostControlsItsBattle(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{})
	var mine api.BattleList
	d.hostUser.Get("/api/v1/me/battles").Decode(http.StatusOK, &mine)
	path := "/api/v1/battles/" + mine.Battles[0].ID
	d.host.Do(about(d.friend, "host"))
	d.friend.Do(about(d.host, "kick"))
	untilHeld(d.friend, 0, 0)
	d.hostUser.Call(http.MethodPost, path+"/cancel", nil).Decode(http.StatusForbidden, nil)
	d.hostUser.Call(http.MethodPatch, path, e2e.JSON{"visibility": "private"}).Decode(http.StatusForbidden, nil)
	d.friend.Do(room.Request{Type: "stop"})
	d.hostUser.Call(http.MethodPatch, path, e2e.JSON{"visibility": "private"}).Decode(http.StatusOK, nil)
}
