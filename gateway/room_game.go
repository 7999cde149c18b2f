package gateway

import (
	"math/rand/v2"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store"
)

// playRate and playBurst bound the bytes of actions that a socket passes on, repeats included.
const playRate, playBurst = 16 << 10, 32 << 10

// seatPlayers makes a room's battle one of its game, which has no bots and no engine.
func seatPlayers(b *store.Battle, game room.Game) {
	b.Room.Game = game
	b.Pace = 1000 / game.Step
	b.Recipe.Seed = int64(rand.Uint32())
	for range b.Recipe.Seats {
		b.Seats = append(b.Seats, store.Seat{State: store.Ready})
	}
}

// play passes on what a page says about a game. Beyond the socket's rate the actions are left out, and the
// page sends those that must arrive again.
func (s *roomSocket) play(request room.Request) {
	if !s.playLimit.AllowN(time.Now(), request.Play.Bytes()) {
		request.Play.Actions = nil
	}
	s.steer(room.Request{Type: request.Type, Battle: request.Battle, Play: request.Play})
}
