package gateway

import (
	"context"
	"encoding/json"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/gunheat/gunheat/gateway/lane"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/internal/refusal"
)

const (
	// This rate limit counts packets, on either path, and so the repeats that the limit on messages never sees.
	packetRate, packetBurst = 2 * messageRate, 2 * messageBurst
	// This one counts offers, each of which costs a handshake. A client makes one every 5 s at most.
	offerRate, offerBurst = 1, 10
	// maxRoundTrip bounds how long a message waits for a client that claims to be far away.
	maxRoundTrip = time.Second
)

var errBadPacket = refusal.New(refusal.Malformed, "a packet or an offer has a value of the wrong kind or size")

// sessionDescription is a client's offer, or the answer to it. An answer without SDP says that there is no port.
type sessionDescription struct {
	Type string `json:"type"`
	SDP  string `json:"sdp,omitempty"`
}

// roomTransport carries a battle's messages between a room's socket and its client, without reading them. They go
// bare over the socket until the client offers a data channel. From then on they go through a lane, which
// uses datagrams whenever those work. Only the socket's goroutine may use it.
type roomTransport struct {
	// ctx ends with the member's stay, and ends any channel.
	ctx       context.Context
	socket    *socket.Socket
	port      DatagramPort
	addresses []netip.AddrPort
	// deliver takes a client's message. inPacket is false for one that came bare.
	deliver   func(text []byte, inPacket bool) error
	roundTrip func() time.Duration

	// datagrams has what must be passed to fromDatagram, and retry says when flush must be called.
	datagrams chan []byte
	retry     <-chan time.Time

	packetLimit *rate.Limiter
	offerLimit  *rate.Limiter
	// These are nil until the first offer. The lane outlasts each channel.
	lane         *lane.Lane
	sendDatagram func([]byte)
	closeChannel context.CancelFunc
}

func newRoomTransport(ctx context.Context, s *roomSocket, port DatagramPort, at []netip.AddrPort) *roomTransport {
	return &roomTransport{
		ctx:         ctx,
		socket:      s.socket,
		port:        port,
		addresses:   at,
		deliver:     s.receive,
		roundTrip:   func() time.Duration { return time.Duration(s.lobby.ping.Load()) },
		datagrams:   make(chan []byte),
		packetLimit: rate.NewLimiter(packetRate, packetBurst),
		offerLimit:  rate.NewLimiter(offerRate, offerBurst),
	}
}

// send delivers a message once and in order, for as long as the socket lasts.
func (t *roomTransport) send(text []byte) error {
	if t.lane == nil {
		return t.socket.Send(text)
	}
	t.lane.Send(time.Now(), text)
	return t.flush()
}

// sendJSON encodes a message and sends it.
func (t *roomTransport) sendJSON(message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return t.send(text)
}

// fence keeps later messages from overtaking what has been written to the socket itself.
func (t *roomTransport) fence() {
	if t.lane != nil {
		t.lane.Fence()
	}
}

// fromSocket takes whatever the client wrote to the socket.
func (t *roomTransport) fromSocket(text []byte) error {
	var head struct{ Type string }
	_ = json.Unmarshal(text, &head) // deliver says what is wrong with a message that has no type.
	switch {
	case head.Type == "offer":
		return t.answer(text)
	case head.Type == "packet" && t.lane != nil:
		return t.unpack(text, t.lane.FromSocket)
	}
	return t.deliver(text, false)
}

func (t *roomTransport) fromDatagram(text []byte) error {
	return t.unpack(text, func(p lane.Packet) ([]json.RawMessage, error) { return t.lane.FromDatagram(time.Now(), p) })
}

func (t *roomTransport) unpack(text []byte, take func(lane.Packet) ([]json.RawMessage, error)) error {
	if !t.packetLimit.Allow() {
		return errFlooding
	}
	var packet lane.Packet
	if json.Unmarshal(text, &packet) != nil {
		return errBadPacket
	}
	messages, err := take(packet)
	if err != nil {
		// A socket that has stalled for long can cause this, so the client should come back.
		return refusal.TryLater(err.Error())
	}
	for _, message := range messages {
		if err := t.deliver(message, true); err != nil {
			return err
		}
	}
	return t.flush()
}

// answer opens a channel for an offer, in place of any earlier one.
func (t *roomTransport) answer(text []byte) error {
	if !t.offerLimit.Allow() {
		return errFlooding
	}
	var offer sessionDescription
	if json.Unmarshal(text, &offer) != nil {
		return errBadPacket
	}
	if len(t.addresses) == 0 {
		return t.socket.SendJSON(sessionDescription{Type: "answer"})
	}
	if t.lane == nil {
		t.lane = &lane.Lane{}
		t.lane.Fence()
	} else {
		t.closeChannel()
	}
	var ctx context.Context
	ctx, t.closeChannel = context.WithCancel(t.ctx)
	answer, send, err := t.port.Open(ctx, offer.SDP, t.addresses, t.datagrams)
	if err != nil {
		return refusal.New(refusal.Malformed, err.Error())
	}
	t.sendDatagram = send
	return t.socket.SendJSON(sessionDescription{Type: "answer", SDP: answer})
}

// flush sends what the lane has for each path.
func (t *roomTransport) flush() error {
	datagrams, overSocket := t.lane.Flush(time.Now(), min(t.roundTrip(), maxRoundTrip))
	for _, packet := range datagrams {
		text, err := json.Marshal(packet)
		if err != nil {
			return err
		}
		t.sendDatagram(text)
	}
	t.retry = nil
	wait, needed := t.lane.RetryIn()
	if needed {
		t.retry = time.After(wait)
	}
	if overSocket == nil {
		return nil
	}
	return t.socket.SendJSON(overSocket)
}
