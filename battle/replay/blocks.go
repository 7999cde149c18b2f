package replay

import (
	"github.com/gunheat/gunheat/battle/wire"
)

// blocks reads the records of consecutive sections. It unpacks only one section at a time.
type blocks struct {
	wire.Cursor
	waiting  []section
	unpacked int
}

// more reports whether a record is left, and readies the cursor for it.
func (b *blocks) more() (bool, error) {
	for len(b.Rest) == 0 && len(b.waiting) > 0 {
		content, err := b.waiting[0].unpack(maxBlockBytes)
		if err != nil {
			return false, err
		}
		b.Rest = content
		b.waiting = b.waiting[1:]
		b.unpacked += len(content)
	}
	return len(b.Rest) > 0, nil
}
