package datagram

import (
	"encoding/binary"
	"hash/crc32"
	"net"
	"slices"
)

// The parts of an SCTP packet, from RFC 9260 and RFC 3758.
const (
	headerBytes     = 12
	checksumOffset  = 8
	dataChunk       = 0
	forwardChunk    = 192
	forwardBytes    = 8
	chunkHeadBytes  = 4
	dataNumberBytes = 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// gapless has SCTP give up on the browser's lost packets as soon as a later one comes.
//
// A browser's SCTP takes each reported gap for congestion, even on an unreliable channel. At a few percent of
// loss it shrinks its window to one packet again and again, and holds inputs back for a round trip or more.
// A page cannot turn that off. So no gap is reported: the lane repeats what was lost, at a bounded rate.
type gapless struct{ net.Conn }

func (g gapless) Read(packet []byte) (int, error) {
	size, err := g.Conn.Read(packet[:len(packet)-forwardBytes])
	if err != nil {
		return 0, err
	}
	return len(skipToData(packet[:size])), nil
}

// skipToData puts a FORWARD TSN chunk before a packet's first DATA chunk, as the sender would once it had given up
// on all earlier ones. It works in place if the packet has the capacity.
func skipToData(packet []byte) []byte {
	at := headerBytes
	for at+chunkHeadBytes <= len(packet) && packet[at] != dataChunk {
		length := int(binary.BigEndian.Uint16(packet[at+2:]))
		at += max(chunkHeadBytes, (length+3)/4*4)
	}
	if at+chunkHeadBytes+dataNumberBytes > len(packet) {
		return packet
	}
	number := binary.BigEndian.Uint32(packet[at+chunkHeadBytes:])
	forward := binary.BigEndian.AppendUint32([]byte{forwardChunk, 0, 0, forwardBytes}, number-1)
	packet = slices.Insert(packet, at, forward...)
	clear(packet[checksumOffset:headerBytes])
	binary.LittleEndian.PutUint32(packet[checksumOffset:], crc32.Checksum(packet, castagnoli))
	return packet
}
