// Package wasm reads and writes the pieces of WebAssembly's binary format. It trusts nothing
// that it reads: no count or length is believed beyond the bytes that remain.
package wasm

import (
	"errors"
	"fmt"
)

// Reader decodes a run of bytes. The first error sticks, and every later read returns zero.
type Reader struct {
	data []byte
	pos  int
	err  error
}

// NewReader reads data from its start.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// errDamaged marks bytes that are not WebAssembly, as opposed to a module that is merely refused.
var errDamaged = errors.New("the module is damaged")

// Err is the first error met.
func (r *Reader) Err() error { return r.err }

// Fail stops the reader with err, unless it has stopped already.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.pos = len(r.data)
}

// Damaged stops the reader with an errDamaged.
func (r *Reader) Damaged(format string, args ...any) {
	if r.err == nil {
		r.Fail(fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...)))
	}
}

// Finish is Err, or an error if bytes are left over.
func (r *Reader) Finish() error {
	if r.More() {
		r.Damaged("a section has %d bytes too many", len(r.data)-r.pos)
	}
	return r.err
}

// More reports whether bytes remain. It is false after an error.
func (r *Reader) More() bool { return r.pos < len(r.data) }

// Pos is the count of bytes read.
func (r *Reader) Pos() int { return r.pos }

// Since returns the bytes read since Pos returned pos.
func (r *Reader) Since(pos int) []byte { return r.data[pos:r.pos] }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if !r.More() {
		r.Damaged("it ends too soon")
		return 0
	}
	r.pos++
	return r.data[r.pos-1]
}

// Bytes reads n bytes without copying them.
func (r *Reader) Bytes(n uint32) []byte {
	if uint64(n) > uint64(len(r.data)-r.pos) {
		r.Damaged("it ends too soon")
		return nil
	}
	r.pos += int(n)
	return r.data[r.pos-int(n) : r.pos : r.pos]
}

// Rest reads all that remains.
func (r *Reader) Rest() []byte { return r.Bytes(uint32(len(r.data) - r.pos)) }

// Sized reads a length and that many bytes.
func (r *Reader) Sized() []byte { return r.Bytes(r.U32()) }

// U32 reads an unsigned LEB128 number, which may be padded.
func (r *Reader) U32() uint32 {
	var value uint32
	for shift := 0; shift < 35; shift += 7 {
		b := r.Byte()
		if shift == 28 && b > 0x0f {
			break
		}
		value |= uint32(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
	r.Damaged("a number is too long")
	return 0
}

// Signed reads a signed LEB128 number of at most the given width.
func (r *Reader) Signed(bits int) int64 {
	var value int64
	for shift := 0; shift < bits; shift += 7 {
		b := r.Byte()
		value |= int64(b&0x7f) << shift
		if b < 0x80 {
			unused := max(64-shift-7, 0)
			return value << unused >> unused
		}
	}
	r.Damaged("a number is too long")
	return 0
}

// Count reads the length of a vector, each of whose items takes at least a byte.
func (r *Reader) Count() int {
	n := r.U32()
	if left := len(r.data) - r.pos; uint64(n) > uint64(left) {
		r.Damaged("it claims %d items where %d bytes remain", n, left)
		return 0
	}
	return int(n)
}

// Index reads an index and checks it against the count of things of its kind.
func (r *Reader) Index(kind string, count int) uint32 {
	index := r.U32()
	if uint64(index) >= uint64(count) {
		r.Damaged("it uses %s %d, which does not exist", kind, index)
		return 0
	}
	return index
}
