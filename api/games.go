package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
	"github.com/gunheat/gunheat/store"
)

// PlayedGame marks a battle as a match of a game other than tanks.
type PlayedGame struct {
	Name        string `json:"name"`
	ReplayToken string `json:"replayToken,omitempty" doc:"For /watch/{token}/game. It takes the place of the battle's watchToken."`
	ReplayURL   string `json:"replayUrl,omitempty" doc:"The game's own page, playing the replay."`
}

// markGame moves a game's token to where programs that watch tanks do not look for it.
func (status *BattleStatus) markGame(b store.Battle) {
	status.Game = &PlayedGame{Name: b.Room.Game.Name, ReplayToken: status.WatchToken}
	if status.WatchToken != "" && b.ReplayHash != "" {
		status.Game.ReplayURL = b.Room.Game.Link("replay", b.WatchToken)
	}
	status.BattleLink = BattleLink{ID: b.ID}
}

func (a *API) gameRoute() {
	route(a, huma.Operation{
		OperationID: "getGameReplay",
		Method:      http.MethodGet,
		Path:        "/watch/{token}/game",
		Security:    anyone,
		Metadata:    slow,
		Summary:     "Get the replay of a finished match of a game other than tanks",
	}, a.getGameReplay)
}

func (a *API) getGameReplay(ctx context.Context, in *watchToken) (*answer[room.GameReplay], error) {
	b, err := a.Store.GameByToken(ctx, in.Token)
	if err == nil && !access.ViewOf(b, caller(ctx).User).MayWatch(b) {
		err = store.ErrNotFound
	}
	switch {
	case err != nil:
		const reason = "no game has this replay link, or it is private: check that the link was copied whole"
		return nil, store.MissingAs(err, huma.Error404NotFound(reason))
	case b.State != store.Done:
		return nil, huma.Error409Conflict("only a match that is done has a replay, and this one is " + b.State)
	case b.ReplayHash == "":
		return nil, huma.Error410Gone("the replay has made way for its host's newer ones")
	}
	size, err := a.Store.BlobSize(ctx, b.ReplayHash)
	if err != nil {
		return nil, err
	}
	// The answer holds the log in base64, in a buffer that grows.
	const copies = 4
	if err := a.reserve(ctx, copies*size); err != nil {
		return nil, err
	}
	replay := room.GameReplay{
		Game:   b.Room.Game,
		Seed:   uint32(b.Recipe.Seed),
		Steps:  b.Result.Ticks,
		Scores: steps.Scores(b.Result),
	}
	for seat, name := range b.Recipe.CallSigns() {
		replay.Players = append(replay.Players, room.Player{Name: name, Team: b.Recipe.Seats[seat].RoomTeam})
	}
	replay.Log, err = a.Store.Blob(ctx, b.ReplayHash)
	return respond(replay, err)
}
