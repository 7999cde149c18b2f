package api

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"
)

// tooMany is the answer to a request that is over a rate or a quota.
func tooMany(wait time.Duration, detail string) error {
	seconds := strconv.Itoa(max(1, int(math.Ceil(wait.Seconds()))))
	return huma.ErrorWithHeaders(huma.Error429TooManyRequests(detail), http.Header{"Retry-After": {seconds}})
}

// limiter gives each key an allowance, which may be spent at once and refills over a period.
type limiter struct {
	// allowance is 0 for no limit.
	allowance int
	period    time.Duration
	// what follows "too many" in a refusal.
	what string

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

func newLimiter(allowance int, period time.Duration, what string) *limiter {
	return &limiter{allowance: allowance, period: period, what: what, buckets: map[string]*rate.Limiter{}}
}

// take spends from a key's allowance, or says how long to wait. A refusal spends nothing.
func (l *limiter) take(key string, amount int) error {
	if l.allowance == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > time.Minute {
		// A full bucket is as good as none.
		maps.DeleteFunc(l.buckets, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(l.allowance) })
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
	return tooMany(wait, fmt.Sprintf("too many %s: try again in %v", l.what, wait.Truncate(time.Second)+time.Second))
}

// refund gives back one that take took.
func (l *limiter) refund(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[key]; bucket != nil {
		bucket.ReserveN(time.Now(), -1)
	}
}

// tally bounds how many of something each key has at once.
type tally struct {
	// most is 0 for no limit.
	most int

	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) enter(key string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if over(t.counts[key]+1, t.most) {
		return false
	}
	t.counts[key]++
	return true
}

func (t *tally) leave(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts[key]--; t.counts[key] == 0 {
		delete(t.counts, key)
	}
}

// over reports whether an amount passes a limit, where 0 is no limit.
func over[T int | int64](amount, limit T) bool { return limit > 0 && amount > limit }
