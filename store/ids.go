package store

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

var lastIDMicros atomic.Int64

// newID returns an id that cannot be guessed, and that sorts after those made before it. With 31
// characters it fills 32 bytes in Postgres; one more would take 40, in fifteen places for a duel.
func newID() string {
	for {
		last := lastIDMicros.Load()
		if micros := max(time.Now().UnixMicro(), last+1); lastIDMicros.CompareAndSwap(last, micros) {
			return fmt.Sprintf("%014x%.17s", micros, newSecret())
		}
	}
}

// newSecret returns 130 random bits as text.
func newSecret() string { return strings.ToLower(rand.Text()) }
