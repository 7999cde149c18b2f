package classfile

import (
	"encoding/binary"
	"fmt"
	"iter"
)

// damage is what the package panics with when a file is malformed. Its entry points turn it into an error.
type damage string

func damaged(format string, args ...any) damage { return damage(fmt.Sprintf(format, args...)) }

func recoverDamage(err *error) {
	switch cause := recover().(type) {
	case nil:
	case damage:
		*err = fmt.Errorf("it is damaged: %s", cause)
	default:
		panic(cause)
	}
}

// reader takes big-endian numbers from the front of some bytes.
type reader struct{ rest []byte }

func (r *reader) bytes(count int) []byte {
	if count < 0 || count > len(r.rest) {
		panic(damage("it ends too soon"))
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) u8() int     { return int(r.bytes(1)[0]) }
func (r *reader) u16() int    { return int(binary.BigEndian.Uint16(r.bytes(2))) }
func (r *reader) u32() uint32 { return binary.BigEndian.Uint32(r.bytes(4)) }
func (r *reader) s8() int     { return int(int8(r.u8())) }
func (r *reader) s16() int    { return int(int16(r.u16())) }
func (r *reader) s32() int    { return int(int32(r.u32())) }

// attributes reads a list of attributes, and gives each one's name and a reader of its content.
func attributes(r *reader, pool *pool) iter.Seq2[string, *reader] {
	return func(yield func(string, *reader) bool) {
		for range r.u16() {
			name := pool.text(r.u16())
			content := r.bytes(r.s32())
			if !yield(name, &reader{content}) {
				return
			}
		}
	}
}
