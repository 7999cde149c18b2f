package access

import (
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// View is what one person may see of one battle. Every answer, socket and replay is filtered by it.
type View struct {
	owner bool
	// drove says that the viewer steered one of the tanks.
	drove bool
	// mine says, for each seat, that the viewer owns its bot.
	mine []bool
	// open says, for each seat, that the viewer may see its logs, paint, fuel and fault texts.
	open []bool
}

// ViewOf returns a user's view. The zero User is a spectator.
func ViewOf(b store.Battle, user store.User) View {
	v := View{owner: b.OwnerID == user.ID, mine: make([]bool, len(b.Seats))}
	for i, seat := range b.Seats {
		v.mine[i] = seat.OwnerID == user.ID
		v.drove = v.drove || seat.DriverID != "" && seat.DriverID == user.ID
	}
	myTeams := map[int]bool{}
	for i, seat := range b.Recipe.Seats {
		if seat.Team > 0 && v.mine[i] {
			myTeams[seat.Team] = true
		}
	}
	for i, seat := range b.Seats {
		shared := seat.ShareWithTeam && myTeams[b.Recipe.Seats[i].Team]
		v.open = append(v.open, !seat.Deleted && (v.mine[i] || shared))
	}
	return v
}

// MaySee reports whether the viewer gets a seat's private parts and fault texts.
func (v View) MaySee(seat int) bool { return seat >= 0 && seat < len(v.open) && v.open[seat] }

// SeesTheSame reports whether two views get the same private parts.
func (v View) SeesTheSame(other View) bool { return slices.Equal(v.open, other.open) }

// Public reports whether the viewer gets just what every spectator gets of the frames.
func (v View) Public() bool { return !slices.Contains(v.mine, true) }

// Owner reports whether the viewer started the battle.
func (v View) Owner() bool { return v.owner }

// Involved reports whether the viewer started the battle, drove in it or has a bot in it.
func (v View) Involved() bool { return v.owner || v.drove || !v.Public() }

// MayWatch reports whether the viewer may know of the battle at all, given its id or watch token.
func (v View) MayWatch(b store.Battle) bool { return b.Visibility != store.Private || v.Involved() }

// OwnSeat returns the seat that the viewer means, which must hold a bot of theirs.
func (v View) OwnSeat(asked *int) (int, error) {
	first := slices.Index(v.mine, true)
	switch {
	case first < 0:
		return 0, refusal.New(refusal.Forbidden, "you have no bot in this battle")
	case asked == nil && slices.Contains(v.mine[first+1:], true):
		return 0, refusal.New(refusal.Invalid, "you have several bots in this battle: say which seat")
	case asked == nil:
		return first, nil
	case *asked < 0 || *asked >= len(v.mine) || !v.mine[*asked]:
		return 0, refusal.Newf(refusal.Forbidden, "you have no bot in seat %d", *asked)
	}
	return *asked, nil
}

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
		Pace: b.Pace, Frames: frames, Place: place, ReplayProblem: b.ReplayProblem, ReplayWillRetry: b.ReplayWillRetry,
		Visibility: b.Visibility, TakesMessages: !b.Ended() && b.Kind == store.KindLive,
		Fog: b.Room != nil && b.Room.Fog,
	}
	if v.owner {
		described.ID = b.ID
	}
	for i, name := range b.Recipe.CallSigns() {
		seat := b.Seats[i]
		described.Seats = append(described.Seats, frame.Seat{
			Name:     name,
			Bot:      seat.Bot,
			Language: string(seat.Language),
			Team:     b.Recipe.Seats[i].ShownTeam(),
			Mine:     v.mine[i],
			Open:     v.open[i],
			Driver:   b.Recipe.Seats[i].Driver,
			Deleted:  seat.Deleted,
		})
	}
	return described
}
