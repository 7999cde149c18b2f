package store

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

var lastIDMicros atomic.Int64

// newID returns an id that cannot be guessed, and that sorts after those made before it. It has 31 characters,
// because Postgres then stores it in 32 bytes. With one more it would be padded to 40, and the rows and indexes of
// one duel hold fifteen ids.
func newID() string {
	for {
		last := lastIDMicros.Load()
		micros := max(time.Now().UnixMicro(), last+1)
		if lastIDMicros.CompareAndSwap(last, micros) {
			return fmt.Sprintf("%014x%.17s", micros, newSecret())
		}
	}
}

// newSecret returns 130 random bits as text.
func newSecret() string { return strings.ToLower(rand.Text()) }
