package live

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

// abandonedAfter is how long a game goes on without any of its players.
const abandonedAfter = 2 * time.Minute

// Game is a room's battle in a game that the server knows nothing about. It orders the players' actions into
// steps, and never waits for one. Like a tick, each step is committed before anybody is told of it.
type Game struct {
	rules  *room.Rules
	output Recorder
	clock  *clock

	// next is the step about to be made, and so counts those that are committed.
	next     int
	log      *steps.Log
	segments *segmentLog

	// players are in the order of their seats.
	players   []*player
	checksums *checksums
	followers *followers
}

// NewGame returns a game that carries on from its history. An error is worded for the room's members.
func NewGame(rules *room.Rules, output Recorder, history History) (*Game, error) {
	segments, earlier, err := newSegmentLog(history.Kept, history.LastCommit)
	if err != nil {
		return nil, err
	}
	interval := time.Duration(rules.Game.Step) * time.Millisecond
	g := &Game{
		rules:     rules,
		output:    output,
		clock:     newClock(interval, rules.Countdown),
		next:      history.Ticks,
		segments:  segments,
		checksums: newChecksums(interval),
		followers: newFollowers(rules.Number, output),
	}
	for seat, member := range rules.Drivers {
		p := g.playerOf(member)
		if p == nil {
			p = newPlayer(member, interval)
			g.players = append(g.players, p)
		}
		p.seats = append(p.seats, seat)
	}
	g.log, err = steps.Read(earlier, len(rules.Drivers), g.note)
	if err != nil {
		return nil, err
	}
	for _, p := range g.players {
		// One who was away under an earlier worker stays so until they are heard from.
		p.left = p.away
	}
	return g, nil
}

// playerOf returns nil for a member who only watches.
func (g *Game) playerOf(member int) *player {
	for _, p := range g.players {
		if p.member == member {
			return p
		}
	}
	return nil
}

// note brings all that follows from the log up to an event, whichever worker logged it.
func (g *Game) note(e steps.Event, size int) {
	g.playerOf(g.rules.Drivers[e.Seat]).note(e, size)
	g.checksums.note(e)
}

// Play makes steps in real time until the game ends, at a deadline at the latest. It returns the log up to that end.
func (g *Game) Play(ctx context.Context, feed Feed, deadline time.Time) (ending room.Ending, log []byte, err error) {
	g.clock.start(time.Now(), feed.Paused)
	for {
		feed.takeWaiting(g.hear, g.clock)
		ended := g.ending(deadline)
		if ended != nil {
			return *ended, g.log.Between(0, ended.Steps), nil
		}
		now := time.Now()
		stateBefore := g.clock.state
		wait := g.clock.advance(now, g.allPresent(), nil)
		if wait == 0 {
			if err := g.step(); err != nil {
				return ending, nil, err
			}
		}
		g.followers.tell(now, g.log, g.next, g.clock, wait == 0 || g.clock.state != stateBefore)
		if err := feed.await(ctx, wait, g.hear, g.clock); err != nil {
			return ending, nil, err
		}
	}
}

// hear takes a message from a member, unless it comes from a socket that they have since replaced.
func (g *Game) hear(steering room.Steering) {
	request := steering.Request
	p := g.playerOf(steering.Member)
	if p != nil && steering.Socket < p.socket {
		return
	}
	if p != nil && request.Type == "away" {
		p.left = true
	}
	if request.Type != "play" || request.Battle != g.rules.Number {
		return
	}
	play := request.Play
	g.followers.hear(steering, p, g.next)
	if p == nil {
		return
	}
	p.hear(steering.Socket, play, g.next)
	for _, checksum := range play.Checksums {
		g.checksums.compare(p.seats[0], checksum, g.next)
	}
	ending := play.Ending
	p.ending = nil
	if ending != nil && ending.Steps >= 0 && ending.Steps <= g.next {
		if len(ending.Scores) != len(g.rules.Drivers) {
			ending.Scores = nil
		}
		p.ending = ending
	}
}

func (g *Game) allPresent() bool {
	for _, p := range g.players {
		if p.socket == 0 && !p.away {
			return false
		}
	}
	return true
}

// step makes the next step and commits it. Its events are in the order of the seats.
func (g *Game) step() error {
	for _, p := range g.players {
		for _, e := range append(p.takeEvents(g.next), g.checksums.takeEvents(p.seats[0])...) {
			if !p.spent() {
				g.write(e)
			}
		}
		// These take a player a few bytes over their share at the most, since one who has spent it stays away.
		for _, e := range p.presenceEvents() {
			g.write(e)
		}
	}
	g.next++
	g.clock.countTick()
	if err := g.output.Commit(1, g.segments.toCommit(g.next, false), 0); err != nil {
		return err
	}
	return g.segments.keep(g.output, g.segments.allowedBacklog())
}

func (g *Game) write(e steps.Event) {
	e.Step = g.next
	stored := g.log.Add(e)
	g.segments.writeAcross(g.next, stored)
	g.note(e, len(stored))
}

// ending returns how the game has ended, or nil if it goes on.
func (g *Game) ending(deadline time.Time) *room.Ending {
	votes := make([]steps.Vote, len(g.players))
	abandoned := true
	for i, p := range g.players {
		votes[i] = steps.Vote{Ending: p.ending, Gone: p.silence > goneAfter}
		abandoned = abandoned && p.silence > abandonedAfter
	}
	decided := steps.Decide(votes)
	if decided == nil && (abandoned || time.Now().After(deadline)) {
		return &room.Ending{Steps: g.next}
	}
	return decided
}
