// Package lane carries messages once and in order over two paths: datagrams, which may be lost, repeated
// or reordered, and a socket, which is sure but may stall. It never reads a message, and does no I/O.
// sdk/client/src/lane.ts is the other end.
package lane

import (
	"encoding/json"
	"slices"
	"time"
)

const (
	// packetBytes of messages, with every header around them, fit into one UDP packet on any path.
	packetBytes = 1000
	// largestByDatagram is the size above which a message would be lost too often, since it goes in pieces.
	largestByDatagram = 4 << 10
	// An unacknowledged message is sent at least minCopies times. It waits repeatGap for a newer one to go with.
	minCopies = 3
	repeatGap = 25 * time.Millisecond
	// ackDelay is how long an acknowledgement waits for a message to go with.
	ackDelay = 40 * time.Millisecond
	// grace is how much longer than a round trip a message waits for its acknowledgement.
	grace = 150 * time.Millisecond
)

// Packet is a datagram, or a message of type packet on the socket. That has only Seq and Messages.
type Packet struct {
	Type string `json:"type,omitempty"`
	// Number counts the sender's datagrams from 1, and Heard is the highest that it has had from the other end.
	Number int `json:"n,omitempty"`
	Heard  int `json:"heard,omitempty"`
	// Acked is how many messages the sender has had, with none missing.
	Acked int `json:"acked,omitempty"`
	// Messages are consecutive, and Seq is the number of the first, from 0.
	Seq      int               `json:"seq,omitempty"`
	Messages []json.RawMessage `json:"messages,omitempty"`
	// Loose is a message that may be lost. It has no number, and is never repeated.
	Loose json.RawMessage `json:"loose,omitempty"`
	// Probe asks for a datagram in answer.
	Probe bool `json:"probe,omitempty"`
}

// Lane is the gateway's end. Its zero value uses the socket until datagrams have gone both ways.
type Lane struct {
	inbox inbox
	// unacked are the newest messages, which only datagrams have carried. nextSeq follows the last of them.
	unacked []outgoing
	nextSeq int
	// fenced sends all of unacked over the socket at the next flush.
	fenced bool

	// sent and received are the highest numbers of each end's datagrams, and peerHeard that of ours to arrive.
	sent, received, peerHeard int
	sentAt                    time.Time
	// ackAt is when the other end must be sent a datagram, or zero if it need not be.
	ackAt time.Time
	// up says that datagrams work. Once they have failed, one after failedAt must be heard.
	up       bool
	failedAt int
}

type outgoing struct {
	text     json.RawMessage
	queuedAt time.Time
	// sentBefore is how many datagrams had been sent when it was queued.
	sentBefore int
	copies     int
}

// Send queues a message for the next Flush.
func (l *Lane) Send(now time.Time, text []byte) {
	l.unacked = append(l.unacked, outgoing{text: text, queuedAt: now, sentBefore: l.sent})
	l.nextSeq++
	if len(text) > largestByDatagram {
		l.Fence()
	}
}

// Fence sends the next message over the socket. So neither it nor any later one overtakes what is there.
func (l *Lane) Fence() { l.fenced = true }

// FromSocket takes a packet that came over the socket, and returns the messages that are now in order.
func (l *Lane) FromSocket(p Packet) ([]json.RawMessage, error) {
	return l.inbox.take(p.Seq, p.Messages)
}

// FromDatagram takes a datagram, and returns the messages that are now in order.
func (l *Lane) FromDatagram(now time.Time, p Packet) ([]json.RawMessage, error) {
	messages, err := l.inbox.take(p.Seq, p.Messages)
	if p.Loose != nil && p.Number > l.received {
		messages = append(messages, p.Loose)
	}
	l.received = max(l.received, p.Number)
	l.peerHeard = max(l.peerHeard, min(p.Heard, l.sent))
	l.up = l.peerHeard > l.failedAt
	if p.Acked > l.firstUnacked() {
		l.unacked = l.unacked[min(p.Acked, l.nextSeq)-l.firstUnacked():]
	}
	if l.ackAt.IsZero() && (len(p.Messages) > 0 || p.Probe) {
		l.ackAt = now.Add(ackDelay)
	}
	return messages, err
}

// Flush returns what is due on each path. Call it after any other method, and again within RetryIn.
func (l *Lane) Flush(now time.Time, roundTrip time.Duration) (datagrams []Packet, overSocket *Packet) {
	// While datagrams fail, a message still goes in one, so a failure that was only a pause delays nothing.
	if !l.fenced {
		datagrams = l.repeat(now)
	}
	overSocket = l.handToSocket(l.countForSocket(now, roundTrip))
	ackDue := !l.ackAt.IsZero() && !now.Before(l.ackAt)
	if len(datagrams) == 0 && ackDue {
		datagrams = []Packet{{}}
	}
	for i := range datagrams {
		l.sent++
		datagrams[i].Number = l.sent
		datagrams[i].Heard = l.received
		datagrams[i].Acked = l.inbox.next
		l.sentAt = now
		l.ackAt = time.Time{}
	}
	return datagrams, overSocket
}

// RetryIn says how soon Flush must be called again, if at all.
func (l *Lane) RetryIn() (wait time.Duration, needed bool) {
	return repeatGap, len(l.unacked) > 0 || !l.ackAt.IsZero()
}

func (l *Lane) firstUnacked() int { return l.nextSeq - len(l.unacked) }

// countForSocket says how many of the oldest messages the socket must carry, and notes if datagrams have failed.
func (l *Lane) countForSocket(now time.Time, roundTrip time.Duration) int {
	overdue := 0
	for overdue < len(l.unacked) && now.Sub(l.unacked[overdue].queuedAt) > roundTrip+grace {
		overdue++
	}
	if overdue > 0 && l.peerHeard <= l.unacked[0].sentBefore {
		l.up = false
		l.failedAt = l.sent
	}
	if len(l.unacked) > 0 && (l.fenced || !l.up) {
		l.fenced = false
		return len(l.unacked)
	}
	return overdue
}

// handToSocket gives up the oldest messages, which the socket is sure to deliver.
func (l *Lane) handToSocket(count int) *Packet {
	if count == 0 {
		return nil
	}
	p := l.packet(0, count)
	p.Type = "packet"
	l.unacked = l.unacked[count:]
	return &p
}

// repeat packs the messages that have had too few copies. With a new one go all others that there is room for.
func (l *Lane) repeat(now time.Time) (packets []Packet) {
	needy := slices.IndexFunc(l.unacked, func(m outgoing) bool { return m.copies < minCopies })
	if needy < 0 {
		return nil
	}
	oldest := 0
	if l.unacked[len(l.unacked)-1].copies > 0 {
		if now.Sub(l.sentAt) < repeatGap {
			return nil
		}
		oldest = needy
	}
	for end := len(l.unacked); end > needy; {
		start := end - 1
		size := len(l.unacked[start].text)
		for start > oldest && size+len(l.unacked[start-1].text) <= packetBytes {
			start--
			size += len(l.unacked[start].text)
		}
		packets = append(packets, l.packet(start, end))
		end = start
	}
	slices.Reverse(packets)
	return packets
}

// packet copies a run of unacked.
func (l *Lane) packet(start, end int) Packet {
	p := Packet{Seq: l.firstUnacked() + start}
	for i := start; i < end; i++ {
		l.unacked[i].copies++
		p.Messages = append(p.Messages, l.unacked[i].text)
	}
	return p
}
