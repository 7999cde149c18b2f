package access

import (
	"fmt"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/gunheat/gunheat/internal/refusal"
)

// Limiter is a rate limit. It gives each key an allowance, which may be spent at once and refills over a period.
type Limiter struct {
	// allowance is 0 for no limit.
	allowance int
	period    time.Duration
	// what follows "too many" in a refusal.
	what string

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// NewLimiter returns a Limiter whose refusals say "too many", and then what. An allowance of 0 is no limit.
func NewLimiter(allowance int, period time.Duration, what string) *Limiter {
	return &Limiter{allowance: allowance, period: period, what: what, buckets: map[string]*rate.Limiter{}}
}

// Take spends from a key's allowance, or says how long to wait. A refusal spends nothing.
func (l *Limiter) Take(key string, amount int) error {
	if l.allowance == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > time.Minute {
		// A full bucket is as good as none.
		maps.DeleteFunc(
			l.buckets,
			func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(l.allowance) },
		)
		l.swept = now
	}
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Limit(float64(l.allowance)/l.period.Seconds()), l.allowance)
	}
	reservation := l.buckets[key].ReserveN(now, min(amount, l.allowance))
	wait := reservation.DelayFrom(now)
	if wait == 0 {
		return nil
	}
	reservation.CancelAt(now)
	roundedUp := wait.Truncate(time.Second) + time.Second
	return refusal.OverLimit(wait, fmt.Sprintf("too many %s: try again in %v", l.what, roundedUp))
}

// refund gives back one unit that Take spent.
func (l *Limiter) refund(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[key]; bucket != nil {
		bucket.ReserveN(time.Now(), -1)
	}
}

// CallerLimiter counts a minute's requests both by their user and by their address.
type CallerLimiter struct {
	users     *Limiter
	addresses *Limiter
}

func newCallerLimiter(limit Limit, what string) CallerLimiter {
	return CallerLimiter{
		users:     NewLimiter(limit.PerUser, time.Minute, what),
		addresses: NewLimiter(limit.PerAddress, time.Minute, what+" from your address"),
	}
}

// Take counts one request. It checks the user first, so that a user who is over their own limit
// spends nothing of the address that they share with their classmates.
func (c CallerLimiter) Take(caller Caller) error {
	if err := c.users.Take(caller.ID, 1); err != nil {
		return err
	}
	return c.addresses.Take(caller.Address, 1)
}

// ConcurrencyLimiter bounds how many of something each key has at once.
type ConcurrencyLimiter struct {
	most int

	mu     sync.Mutex
	counts map[string]int
}

// NewConcurrencyLimiter takes 0 for no limit.
func NewConcurrencyLimiter(most int) *ConcurrencyLimiter {
	return &ConcurrencyLimiter{most: most, counts: map[string]int{}}
}

// Enter counts one more for a key, or reports false if that would be too many.
func (c *ConcurrencyLimiter) Enter(key string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if Exceeds(c.counts[key]+1, c.most) {
		return false
	}
	c.counts[key]++
	return true
}

// Leave undoes an Enter that succeeded.
func (c *ConcurrencyLimiter) Leave(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[key]--
	if c.counts[key] == 0 {
		delete(c.counts, key)
	}
}

// Exceeds reports whether an amount passes a limit, where 0 is no limit.
func Exceeds[T int | int64](amount, limit T) bool { return limit > 0 && amount > limit }
