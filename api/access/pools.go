package access

import (
	"context"
	"runtime"
	"time"

	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/internal/refusal"
)

// poolPatience is how long a request waits for its part of a pool.
const poolPatience = 20 * time.Second

// Pools are what a gateway's callers share. Each kind of work has its own, so that it cannot hold up another kind.
// To avoid a deadlock, take memory before a turn, and hold only one of each.
type Pools struct {
	// Memory is the bytes that bodies, files and frames take while a client sends or reads them.
	Memory *fair.Pool
	// Answers is the bytes of large answers that were not foreseen, until their clients have read them.
	Answers *fair.Pool

	// The others are turns at some work, which never depends on a client's speed.

	// Reading is putting an answer together from the database.
	Reading *fair.Pool
	// Storing is looking into an upload and storing it.
	Storing *fair.Pool
	// Unpacking is turning an archive or a profile into an answer.
	Unpacking *fair.Pool
	// Playing is playing a whole replay for one answer.
	Playing *fair.Pool
	// Spectating is making one message for a spectator, or skipping a few ticks. It is kept to half the
	// cores, since it goes as fast as clients read, and would crowd out live frames.
	Spectating *fair.Pool
}

func newPools() Pools {
	const mib = 1 << 20
	halfTheCores := int64(max(1, runtime.GOMAXPROCS(0)/2))
	return Pools{
		Memory:     fair.New(fair.Shares{Total: 512 * mib, PerAddress: 256 * mib, PerUser: 64 * mib, Small: 4 * mib}),
		Answers:    fair.New(fair.Shares{Total: 256 * mib, PerAddress: 128 * mib, PerUser: 32 * mib, Small: 4 * mib}),
		Reading:    fair.New(fair.Shares{Total: 32, PerAddress: 16, PerUser: 4, Small: 1}),
		Storing:    fair.New(fair.Shares{Total: 4, PerAddress: 3, PerUser: 1}),
		Unpacking:  fair.New(fair.Shares{Total: 3, PerAddress: 2, PerUser: 1}),
		Playing:    fair.New(fair.Shares{Total: 3, PerAddress: 2, PerUser: 1}),
		Spectating: fair.New(fair.Shares{Total: halfTheCores, PerAddress: halfTheCores, PerUser: 1}),
	}
}

// Charge returns a context whose work, in the pools and in the database, counts as the caller's.
func (c Caller) Charge(ctx context.Context) context.Context {
	return fair.Charge(ctx, fair.Party{Address: c.Address, UserID: c.ID})
}

// Await takes a part of a pool, or refuses the request if that takes too long.
func Await(ctx context.Context, pool *fair.Pool, amount int64) (*fair.Claim, error) {
	limited, cancel := context.WithTimeout(ctx, poolPatience)
	defer cancel()
	claim, err := pool.Take(limited, amount)
	if err != nil && ctx.Err() == nil {
		return nil, refusal.TryLater("the server is busy with earlier requests of this kind: try again in a moment")
	}
	return claim, err
}
