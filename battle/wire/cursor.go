// Package wire is the binary form of a tick's orders, which replays and rooms share.
package wire

import "encoding/binary"

// Cursor reads values off the front of some bytes. Past their end it gives zeros and sets Overrun,
// so that a caller checks once, after a whole record.
type Cursor struct {
	Rest    []byte
	Overrun bool
}

// take reads n bytes.
func (c *Cursor) take(n uint64) []byte {
	if n > uint64(len(c.Rest)) {
		c.Rest, c.Overrun = nil, true
		return nil
	}
	taken := c.Rest[:n]
	c.Rest = c.Rest[n:]
	return taken
}

// Byte reads one.
func (c *Cursor) Byte() byte {
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

// Uint64 reads eight bytes, lowest first.
func (c *Cursor) Uint64() uint64 {
	if b := c.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Varint reads an unsigned varint.
func (c *Cursor) Varint() uint64 {
	value, size := binary.Uvarint(c.Rest)
	if size <= 0 {
		c.Rest, c.Overrun = nil, true
		return 0
	}
	c.Rest = c.Rest[size:]
	return value
}

// Bytes reads what AppendBytes wrote.
func (c *Cursor) Bytes() []byte { return c.take(c.Varint()) }

// AppendBytes writes content after its length.
func AppendBytes[T string | []byte](b []byte, content T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(content))), content...)
}
