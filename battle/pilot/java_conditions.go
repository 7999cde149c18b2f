package pilot

import (
	"encoding/binary"

	"github.com/gunheat/gunheat/sdk/abi"
)

const (
	conditionIDBytes = 4
	// listedFuel is for writing one condition's number.
	listedFuel = 4
)

// nextTests returns the conditions that come after the Test that is running, if that is one of a tick's.
func (p *Pilot) nextTests() []condition {
	depth := len(p.stack)
	if depth < 2 || p.top().kind != abi.Test || p.stack[depth-2].stage != testingConditions {
		return nil
	}
	return p.untested
}

// ListUntested writes the numbers of the next conditions into some bytes, as many as fit, and returns how many.
func (p *Pilot) ListUntested(address, length uint32) int {
	next := p.nextTests()
	list := p.instance.Bytes(address, length)
	count := min(len(next), len(list)/conditionIDBytes)
	for i, c := range next[:count] {
		binary.LittleEndian.PutUint32(list[i*conditionIDBytes:], uint32(whole(c.id)))
	}
	p.instance.Charge(listedFuel * int64(count))
	return count
}

// SkipTests takes it that so many tests in a row have been false, from the running one on.
// The running Test becomes that of the condition after them.
func (p *Pilot) SkipTests(count uint32) {
	next := p.nextTests()
	if count == 0 || int64(count) > int64(len(next)) {
		p.breach("%d tests cannot be skipped, since %d are left", count, len(next))
	}
	p.top().condition = next[count-1]
	p.untested = next[count:]
}
