package socket

import (
	"encoding/binary"
	"math"
)

// Prepared is a text message that has been framed once, and can be offered to any number of sockets.
type Prepared struct {
	framed      []byte
	headerBytes int
}

// Prepare frames a text message as a server sends it: whole, and without a mask (RFC 6455, section 5.2).
func Prepare(text []byte) Prepared {
	const (
		finalTextFrame = 0x81
		longestHeader  = 10
		// These stand in the place of a short length, and say that a longer one follows.
		length16, length64 = 126, 127
	)
	header := make([]byte, 0, longestHeader+len(text))
	size := len(text)
	switch {
	case size < length16:
		header = append(header, finalTextFrame, byte(size))
	case size <= math.MaxUint16:
		header = append(header, finalTextFrame, length16)
		header = binary.BigEndian.AppendUint16(header, uint16(size))
	default:
		header = append(header, finalTextFrame, length64)
		header = binary.BigEndian.AppendUint64(header, uint64(size))
	}
	return Prepared{framed: append(header, text...), headerBytes: len(header)}
}

// Text is the message without its framing, for Send.
func (p Prepared) Text() []byte { return p.framed[p.headerBytes:] }
