package battle

import (
	"encoding/binary"
	"hash/fnv"
)

// Checksum tells whether two plays of a battle have reached the same state. Beside all that has happened on the
// field, it covers what does not show there yet: the tanks' pending moves, and each bot's fuel and messages to its
// owner. A bot's memory is too large to hash, but a bot that has thought otherwise has seldom spent the same fuel.
func (b *Battle) Checksum() uint64 {
	state := binary.LittleEndian.AppendUint64(nil, b.referee.Hash())
	state = binary.LittleEndian.AppendUint64(state, b.referee.World().Checksum())
	for seat, p := range b.botSeats {
		state = binary.AppendVarint(state, p.FuelSpent())
		state = binary.AppendVarint(state, int64(len(b.ToOwner(seat))))
	}
	hash := fnv.New64a()
	hash.Write(state)
	return hash.Sum64()
}
