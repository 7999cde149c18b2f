package live

import (
	"slices"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

const (
	// A player's actions may cost actionRate a second, and as much in one step. Each costs its bytes and actionCost.
	actionRate = 4 << 10
	actionCost = 32
	// maxQueuedActions is how many of a player's may wait for their steps. The page sends any others again.
	maxQueuedActions = 256
	// senderCost is what each of a player's pages takes of their share of the log, since its count is kept.
	senderCost = 1 << 10
	// awayAfter is the silence after which a player is away. After goneAfter, the others can end the game alone.
	awayAfter = 2 * time.Second
	goneAfter = 10 * time.Second
)

// player is a member with seats in a game: their actions that wait for a step, and what they have cost.
type player struct {
	member   int
	seats    []int
	interval time.Duration

	// socket and sender are those of their latest page. socket is 0 before any is heard from.
	socket int
	sender int
	queue  []room.Action
	// offered is the number of the last numbered action that is stored or queued.
	offered int
	// allowance is what their actions may cost now.
	allowance int
	// silence is the length of the steps since their page was heard from. left says that its socket has closed.
	silence time.Duration
	left    bool
	ending  *room.Ending

	// These follow from the log. stored counts each sender's numbered actions.
	stored   map[int]int
	logBytes int
	away     bool
}

func newPlayer(member int, interval time.Duration) *player {
	return &player{member: member, interval: interval, allowance: actionRate, stored: map[int]int{}}
}

// note takes one of the player's events in the log.
func (p *player) note(e steps.Event, size int) {
	p.logBytes += size
	switch e.Kind {
	case steps.NumberedAction:
		p.stored[e.Detail]++
	case steps.Away, steps.Back:
		p.away = e.Kind == steps.Away
	default:
	}
}

// spent reports whether the player has used up their share of the log.
func (p *player) spent() bool {
	return p.logBytes+senderCost*len(p.stored) >= room.MaxPlayerLogBytes
}

// hear queues a page's actions, when next is the step about to be made. It takes numbered ones only in their
// order, so a repeat is ignored, and so is all that follows a gap.
func (p *player) hear(socket int, play *room.Play, next int) {
	p.socket = socket
	p.silence = 0
	p.left = false
	if play.Sender != p.sender {
		p.sender = play.Sender
		p.queue = nil
	}
	if len(p.queue) == 0 {
		p.offered = p.stored[p.sender]
	}
	for _, action := range play.Actions {
		inTurn := action.Number == 0 || action.Number == p.offered+1
		if !inTurn || len(p.queue) >= maxQueuedActions || !slices.Contains(p.seats, action.Seat) {
			continue
		}
		p.offered = max(p.offered, action.Number)
		action.Step = min(action.Step, next+room.MaxDelay)
		p.queue = append(p.queue, action)
	}
}

// takeEvents returns the actions for a step, in the order of their sending. Beyond the player's allowance,
// a numbered action waits for a later step, and any other is dropped.
func (p *player) takeEvents(step int) (events []steps.Event) {
	p.silence += p.interval
	p.allowance = min(actionRate, p.allowance+int(actionRate*p.interval/time.Second))
	for len(p.queue) > 0 && p.queue[0].Step <= step {
		action := p.queue[0]
		cost := len(action.Data) + actionCost
		if cost > p.allowance && action.Number > 0 {
			p.queue = slices.DeleteFunc(p.queue, func(later room.Action) bool { return later.Number == 0 })
			break
		}
		p.queue = p.queue[1:]
		if cost > p.allowance {
			continue
		}
		p.allowance -= cost
		e := steps.Event{Kind: steps.Action, Seat: action.Seat, Data: []byte(action.Data)}
		if action.Number > 0 {
			e.Kind = steps.NumberedAction
			e.Detail = p.sender
		}
		events = append(events, e)
	}
	return events
}

// presenceEvents returns an event for each of the player's seats if they have just gone, or come back.
func (p *player) presenceEvents() (events []steps.Event) {
	away := p.left || p.silence > awayAfter || p.spent()
	if away == p.away {
		return nil
	}
	kind := steps.Back
	if away {
		kind = steps.Away
	}
	for _, seat := range p.seats {
		events = append(events, steps.Event{Kind: kind, Seat: seat})
	}
	return events
}
