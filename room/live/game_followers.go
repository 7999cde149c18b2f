package live

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

const (
	// pageBytes is about how much of the log a member who is behind gets at a time.
	pageBytes = 32 << 10
	// catchUpRate and catchUpBurst bound the bytes of those pages, for each member.
	catchUpRate  = 256 << 10
	catchUpBurst = 4 << 20
	// followTime is how long a member is sent steps after their page was last heard from.
	followTime = 10 * time.Second
)

// followers is the members who are sent a game's steps: its players, and those who watch.
type followers struct {
	battle   int
	output   Recorder
	byMember map[int]*follower
	toldAt   time.Time
}

type follower struct {
	socket int
	// player is nil for one who watches.
	player  *player
	heardAt time.Time
	// sent is the step before which they have been sent all.
	sent int
	// behind says that they have not been sent the latest steps. They then get a page whenever they want one.
	behind bool
	wants  bool
	limit  *rate.Limiter
}

func newFollowers(battle int, output Recorder) *followers {
	return &followers{battle: battle, output: output, byMember: map[int]*follower{}}
}

// hear takes a page's word on which steps it has, when head is the step about to be made.
func (all *followers) hear(steering room.Steering, p *player, head int) {
	f := all.byMember[steering.Member]
	if f == nil {
		f = &follower{player: p, limit: rate.NewLimiter(catchUpRate, catchUpBurst)}
		all.byMember[steering.Member] = f
	}
	if steering.Socket < f.socket {
		return
	}
	play := steering.Request.Play
	if play.Want || steering.Socket > f.socket {
		f.sent = min(play.From, head)
		f.behind = true
		f.wants = true
	}
	f.socket = steering.Socket
	f.heardAt = time.Now()
}

// tell sends a page to each who wants one. If there is news, or it has been a while, it also sends the others
// the latest steps and the clock. All the steps before head must have been committed.
func (all *followers) tell(now time.Time, log *steps.Log, head int, c *clock, news bool) {
	tellAll := news || now.Sub(all.toldAt) > clockInterval
	if tellAll {
		all.toldAt = now
	}
	for member, f := range all.byMember {
		if now.Sub(f.heardAt) > followTime {
			delete(all.byMember, member)
			continue
		}
		to := head
		getsPage := false
		if f.behind {
			to, getsPage = f.nextPage(now, log, head)
		}
		if !tellAll && !getsPage {
			continue
		}
		message := room.StepsMessage{
			Type:   "steps",
			Battle: all.battle,
			From:   f.sent,
			To:     to,
			Head:   head,
			Log:    log.Between(f.sent, to),
			Clock:  c.describe(),
		}
		if f.player != nil {
			message.Spent = f.player.spent()
			message.Clock.Acked = f.player.stored[f.player.sender]
		}
		f.sent = to
		f.behind = to < head
		all.output.Tell(f.socket, message)
	}
}

// nextPage returns the step up to which one who is behind is sent the log now.
func (f *follower) nextPage(now time.Time, log *steps.Log, head int) (to int, granted bool) {
	if !f.wants {
		return f.sent, false
	}
	to = log.PageEnd(f.sent, head, pageBytes)
	if !f.limit.AllowN(now, len(log.Between(f.sent, to))) {
		return f.sent, false
	}
	f.wants = false
	return to, true
}
