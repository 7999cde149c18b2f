package live

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

// checksumLife is how long a checksum is kept, for a slower page's to be compared with.
const checksumLife = 30 * time.Second

// checksums compares the states of a game's players. The server has no state of its own, so it can say only
// which two differ, and not which is right. A player goes by their first seat.
type checksums struct {
	// window is how many steps back a checksum counts.
	window int
	// sums has each seat's checksum, by the number of steps that it covers.
	sums map[int]map[int]uint32
	// latest is the most steps that each seat has sent a checksum for.
	latest map[int]int
	// differing has the pairs of seats that are out of step, and unlogged the changes that the log lacks.
	differing map[[2]int]bool
	unlogged  map[int][]steps.Event
}

func newChecksums(interval time.Duration) *checksums {
	return &checksums{
		window:    int(checksumLife / interval),
		sums:      map[int]map[int]uint32{},
		latest:    map[int]int{},
		differing: map[[2]int]bool{},
		unlogged:  map[int][]steps.Event{},
	}
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// note takes an event of the log.
func (c *checksums) note(e steps.Event) {
	if e.Kind == steps.Desync || e.Kind == steps.Agreed {
		c.differing[pairOf(e.Seat, e.Detail)] = e.Kind == steps.Desync
	}
}

// compare takes a seat's checksum, when next is the step about to be made. Each seat's count only in rising order.
func (c *checksums) compare(seat int, checksum room.Checksum, next int) {
	oldest := next - c.window
	if checksum.Steps <= c.latest[seat] || checksum.Steps < oldest || checksum.Steps > next {
		return
	}
	c.latest[seat] = checksum.Steps
	sums := c.sums[checksum.Steps]
	if sums == nil {
		maps.DeleteFunc(c.sums, func(covered int, _ map[int]uint32) bool { return covered < oldest })
		sums = map[int]uint32{}
		c.sums[checksum.Steps] = sums
	}
	for _, other := range slices.Sorted(maps.Keys(sums)) {
		differs := sums[other] != checksum.Sum
		if differs == c.differing[pairOf(seat, other)] {
			continue
		}
		e := steps.Event{Kind: steps.Agreed, Seat: seat, Detail: other}
		if differs {
			e.Kind = steps.Desync
			e.Data = binary.AppendUvarint(nil, uint64(checksum.Steps))
		}
		c.note(e)
		c.unlogged[seat] = append(c.unlogged[seat], e)
	}
	sums[seat] = checksum.Sum
}

// takeEvents returns what a seat's checksums have shown since the last step.
func (c *checksums) takeEvents(seat int) []steps.Event {
	events := c.unlogged[seat]
	delete(c.unlogged, seat)
	return events
}
