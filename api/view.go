package api

import (
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store"
)

// View is what one person may see of one battle. Every answer, socket and replay is filtered by it.
type View struct {
	owner bool
	// mine has an entry for each seat.
	mine []bool
}

// ViewOf returns a user's view. The zero User is a spectator.
func ViewOf(b store.Battle, user store.User) View {
	v := View{owner: b.OwnerID == user.ID, mine: make([]bool, len(b.Seats))}
	for i, seat := range b.Seats {
		v.mine[i] = seat.OwnerID == user.ID
	}
	return v
}

// MaySee reports whether the viewer gets a seat's private parts and fault texts.
func (v View) MaySee(seat int) bool { return seat < len(v.mine) && v.mine[seat] }

// Public reports whether the viewer gets just what every spectator gets of the frames.
func (v View) Public() bool { return !slices.Contains(v.mine, true) }

// Involved reports whether the viewer started the battle or has a bot in it.
func (v View) Involved() bool { return v.owner || !v.Public() }

// Result returns the battle's result as the viewer may see it, or nil if it has none.
func (v View) Result(b store.Battle) *frame.Result {
	if b.Result == nil {
		return nil
	}
	return new(b.Result.SeenBy(v.MaySee))
}

// Describe returns what a viewer needs besides the frames, given how many have been published.
func (v View) Describe(b store.Battle, frames, place int) frame.Battle {
	if b.Result != nil {
		frames = b.Result.Ticks
	}
	described := frame.Battle{
		State: b.State, Width: b.Recipe.Width, Height: b.Recipe.Height, Rounds: b.Recipe.Rounds,
		Pace: b.Pace, Frames: frames, Place: place, ReplayProblem: b.ReplayProblem,
	}
	if v.owner {
		described.ID = b.ID
	}
	for i, name := range b.Recipe.CallSigns() {
		seat := b.Seats[i]
		described.Seats = append(described.Seats, frame.Seat{
			Name: name, Bot: seat.Bot, Language: string(seat.Language), Team: b.Recipe.Seats[i].Team, Mine: v.mine[i],
		})
	}
	return described
}
