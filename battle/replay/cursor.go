package replay

import "encoding/binary"

// cursor reads values off the front of some bytes. Past their end it gives zeros and sets overrun,
// so that a caller checks once, after a whole record.
type cursor struct {
	rest    []byte
	overrun bool
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.rest)) {
		c.rest, c.overrun = nil, true
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) byte() byte {
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (c *cursor) uint64() uint64 {
	if b := c.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (c *cursor) varint() uint64 {
	value, size := binary.Uvarint(c.rest)
	if size <= 0 {
		c.rest, c.overrun = nil, true
		return 0
	}
	c.rest = c.rest[size:]
	return value
}

// bytes reads what appendBytes wrote.
func (c *cursor) bytes() []byte { return c.take(c.varint()) }

func appendBytes[T string | []byte](b []byte, content T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(content))), content...)
}

// blocks reads through the records of a run of sections, with one unpacked at a time.
type blocks struct {
	cursor
	waiting  []section
	unpacked int
}

// more reports whether a record is left, and readies the cursor for it.
func (b *blocks) more() (bool, error) {
	for len(b.rest) == 0 && len(b.waiting) > 0 {
		content, err := b.waiting[0].unpack(maxBlockBytes)
		if err != nil {
			return false, err
		}
		b.rest, b.waiting, b.unpacked = content, b.waiting[1:], b.unpacked+len(content)
	}
	return len(b.rest) > 0, nil
}
