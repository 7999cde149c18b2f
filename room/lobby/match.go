package lobby

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
)

// maxTanks is how many a browser can predict.
const maxTanks = 32

// Match is the room's latest battle.
type Match struct {
	BattleID string `json:"battleId"`
	Number   int    `json:"number"`
	// Seats are in the order of the tanks.
	Seats       []room.Seat `json:"seats"`
	PausedUntil time.Time   `json:"pausedUntil,omitzero"`
	Over        bool        `json:"over,omitempty"`
}

// Playing reports whether a battle is under way.
func (l *Lobby) Playing() bool { return l.Match != nil && !l.Match.Over }

// Paused reports whether the battle under way must stand still.
func (l *Lobby) Paused() bool { return l.Playing() && !l.Match.PausedUntil.IsZero() }

// Drives reports whether a member has a tank in the battle under way.
func (l *Lobby) Drives(m *Member) bool {
	return l.Playing() && slices.ContainsFunc(l.Match.Seats, func(s room.Seat) bool { return s.Member == m.ID })
}

// LineUp returns the match that a member would start now, with each team's seats side by side.
func (l *Lobby) LineUp(starter *Member) (*Match, error) {
	if err := l.mayStart(starter); err != nil {
		return nil, err
	}
	match := &Match{Number: 1, Seats: slices.Clone(l.Seats)}
	if l.Match != nil {
		match.Number += l.Match.Number
	}
	if l.Settings.RandomTeams > 0 {
		l.deal(match.Seats)
	}
	slices.SortStableFunc(match.Seats, func(a, b room.Seat) int { return cmp.Compare(a.Team, b.Team) })
	if l.Settings.ForGame() {
		// Its players may all be on one side, and the server hides nothing from any of them.
		return match, nil
	}
	first, last := match.Seats[0], match.Seats[len(match.Seats)-1]
	if first.Team != 0 && first.Team == last.Team {
		return nil, refuse("a battle needs two sides, and every seat is in one team")
	}
	for i, a := range match.Seats {
		for _, b := range match.Seats[:i] {
			shareScreen := a.Member != 0 && a.Member == b.Member
			enemies := a.Team == 0 || a.Team != b.Team
			if l.Settings.Fog && shareScreen && enemies {
				return nil, refuse(
					"%s and %s share a screen, so in a radar-only room they must be in one team",
					b.Name,
					a.Name,
				)
			}
		}
	}
	return match, nil
}

// SeatTeams repeats the seat of each bot that is a whole team, as the battle's recipe has done.
// One that sat alone gets a number that no other team has.
func (m *Match) SeatTeams(tanks []recipe.Seat) error {
	if len(tanks) > maxTanks {
		return refuse("a room's battle has up to %d tanks, and with its teams this one has %d", maxTanks, len(tanks))
	}
	lastTeam := slices.MaxFunc(m.Seats, func(a, b room.Seat) int { return cmp.Compare(a.Team, b.Team) }).Team
	for i, tank := range tanks {
		switch {
		case tank.Member > 1:
			m.Seats = slices.Insert(m.Seats, i, m.Seats[i-1])
		case tank.Member == 1 && m.Seats[i].Team == 0:
			lastTeam++
			m.Seats[i].Team = lastTeam
		}
	}
	return nil
}

func (l *Lobby) mayStart(starter *Member) error {
	switch {
	case starter.ID != l.Host:
		return errNotHost
	case l.Playing():
		return refuse("a battle is under way")
	case len(l.Seats) < l.Settings.Game.MinPlayers:
		return refuse("this game needs %d seats, and has %d", l.Settings.Game.MinPlayers, len(l.Seats))
	case len(l.Seats) < 2 && !l.Settings.ForGame():
		return refuse("a battle needs two seats: add a bot, or wait for a friend")
	}
	for _, seat := range l.Seats {
		m := l.member(seat.Member)
		switch {
		case m == nil || m.ID == l.Host:
			// Bots and the host are always ready.
		case !m.Connected:
			return refuse("%s is not connected: wait, or remove their seat", m.Name)
		case !m.Ready:
			return refuse("%s is not ready", m.Name)
		}
	}
	return nil
}

// deal draws random teams, by giving each seat in turn to the smallest. In a radar-only room, two drivers
// at one keyboard form a group that stays together, and is dealt first.
func (l *Lobby) deal(seats []room.Seat) {
	var groups [][]*room.Seat
	for _, i := range rand.Perm(len(seats)) {
		seat := &seats[i]
		mate := slices.IndexFunc(groups, func(group []*room.Seat) bool { return group[0].Member == seat.Member })
		if l.Settings.Fog && seat.Member != 0 && mate >= 0 {
			groups[mate] = append(groups[mate], seat)
		} else {
			groups = append(groups, []*room.Seat{seat})
		}
	}
	slices.SortStableFunc(groups, func(a, b []*room.Seat) int { return cmp.Compare(len(b), len(a)) })
	sizes := make([]int, l.Settings.RandomTeams)
	for _, group := range groups {
		team := slices.Index(sizes, slices.Min(sizes))
		sizes[team] += len(group)
		for _, seat := range group {
			seat.Team = team + 1
		}
	}
}

// Begin starts a match that was lined up in an earlier state of the room, if nothing has changed that matters.
func (l *Lobby) Begin(starter *Member, match *Match, earlier *Lobby) error {
	if err := l.mayStart(starter); err != nil {
		return err
	}
	changed := l.Settings != earlier.Settings || !slices.Equal(l.Seats, earlier.Seats)
	alreadyPlayed := l.Match != nil && l.Match.Number >= match.Number
	if changed || alreadyPlayed {
		return refuse("the room changed just then: start again")
	}
	l.Match = match
	l.clearReady()
	l.log(fmt.Sprintf("Battle %d begins", match.Number))
	return nil
}

// interrupt carries out the host's pause or resume. For a stop, it only checks that there is a battle.
func (l *Lobby) interrupt(r room.Request) error {
	host := l.member(l.Host)
	switch {
	case !l.Playing():
		return refuse("no battle is under way")
	case r.Type == "pause" && !l.Paused():
		l.Match.PausedUntil = l.Now.Add(maxPause)
		l.logAbout(host, "paused the battle")
	case r.Type == "resume" && l.Paused():
		l.Match.PausedUntil = time.Time{}
		l.logAbout(host, "resumed the battle")
	}
	return nil
}

// End notes that the battle is over: with a result, with a failure, or else cancelled.
func (l *Lobby) End(result *frame.Result, failure string) {
	how, userID := "was stopped", ""
	if failure != "" {
		how = "failed: " + failure
	} else if result != nil {
		how, userID = l.verdict(result)
	}
	l.say(Line{Line: room.Line{Kind: room.Log, Text: fmt.Sprintf("Battle %d %s", l.Match.Number, how)}, UserID: userID})
	l.Match.Over = true
	l.forgetLeavers()
}

// verdict says who won, and names the user whose erasure must erase that line. A line can belong to only one user,
// so a team is called by its letter and not by its members' names.
func (l *Lobby) verdict(result *frame.Result) (how, userID string) {
	if result.Bots[0].Rank == 0 {
		return "ended without scores", ""
	}
	sides := slices.Clone(result.Teams)
	if len(sides) == 0 {
		for seat, bot := range result.Bots {
			sides = append(sides, frame.TeamResult{Rank: bot.Rank, Seats: []int{seat}, Score: bot.Score})
		}
	}
	if len(sides) == 1 {
		return fmt.Sprintf("ended with a score of %g", sides[0].Score.Total), ""
	}
	slices.SortFunc(sides, func(a, b frame.TeamResult) int { return cmp.Compare(a.Rank, b.Rank) })
	// The ranks of equal scores only follow the order of the seats.
	if sides[0].Score.Total == sides[1].Score.Total {
		return "was a tie", ""
	}
	seat := l.Match.Seats[sides[0].Seats[0]]
	if seat.Team != 0 {
		return fmt.Sprintf("was won by team %c", 'A'+seat.Team-1), ""
	}
	winner := l.known(func(m Member) bool { return m.ID == seat.Member })
	if winner != nil {
		userID = winner.UserID
	}
	return "was won by " + seat.Name, userID
}
