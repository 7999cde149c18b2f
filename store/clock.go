package store

import (
	"sync/atomic"
	"time"
)

// clock is the time by which the store dates rows and judges deadlines. The dispatcher uses it too.
type clock struct {
	ahead atomic.Int64
}

// Now returns the store's time. It is the real time, unless a test has advanced it.
func (c *clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// AdvanceClock lets a test pass a deadline or an expiry without waiting for it.
func (c *clock) AdvanceClock(by time.Duration) { c.ahead.Add(int64(by)) }

// now returns the time as it is stored: in milliseconds since 1970.
func (c *clock) now() int64 { return c.Now().UnixMilli() }
