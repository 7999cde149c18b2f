package pilot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/sdk/abi"
)

const (
	// maxMessageBytes is Robocode's limit.
	maxMessageBytes    = 32 << 10
	maxMessagesPerTick = 64
	// MaxOwnerMessageBytes bounds a message between a bot and its owner, in either direction.
	MaxOwnerMessageBytes = 4 << 10
	maxMessagesToOwner   = 100
)

// Message is text, or a JSON value as text, which JavaScript and Python bots get decoded.
type Message struct {
	Text string
	JSON bool
}

// encode packs a message into the one string that the engine carries.
func (m Message) encode() string {
	if m.JSON {
		return "j" + m.Text
	}
	return "t" + m.Text
}

func decodeMessage(encoded string) Message { return Message{encoded[1:], encoded[0] == 'j'} }

// Tell gives the bot a message from its owner. It arrives with the events of the next tick that the bot sees.
func (p *Pilot) Tell(m Message) { p.queue.fromOwner = append(p.queue.fromOwner, m.encode()) }

// ToOwner returns all that the bot has sent its owner in the battle so far.
func (p *Pilot) ToOwner() []Message { return p.toOwner }

// send reports whether the message was within the limits.
func (p *Pilot) send(b *block, r *request) bool {
	text, fits := p.text(b)
	var name string
	if r.op == abi.Send {
		name, text, _ = strings.Cut(text, "\n")
	}
	m := Message{text, r.value != 0}
	switch {
	case r.op == abi.SendToOwner:
		return p.sendToOwner(m, fits)
	case !fits || len(text) > maxMessageBytes:
		return p.refuse("a message may have up to %d bytes", maxMessageBytes)
	case p.messages >= maxMessagesPerTick:
		return p.refuse("a bot may send up to %d messages in a tick", maxMessagesPerTick)
	}
	p.messages++
	encoded := m.encode()
	if r.op == abi.Broadcast {
		p.helm.Send(engine.Broadcast, encoded)
		return true
	}
	// A bot can write to itself, but only by its full name.
	if name == p.names[p.seat] {
		p.helm.Send(p.seat, encoded)
		return true
	}
	addressed := func(seat int) bool { return p.hasName(seat, name) }
	for _, seat := range p.teammates {
		if addressed(seat) {
			p.helm.Send(seat, encoded)
		}
	}
	return slices.ContainsFunc(p.teammates, addressed) || p.refuse("no teammate is called %.64q", name)
}

func (p *Pilot) sendToOwner(m Message, fits bool) bool {
	switch {
	case !fits || len(m.Text) > MaxOwnerMessageBytes:
		return p.refuse("a message to the owner may have up to %d bytes", MaxOwnerMessageBytes)
	case len(p.toOwner) == maxMessagesToOwner:
		return p.refuse("a bot may send its owner up to %d messages in a battle", maxMessagesToOwner)
	}
	m.Text = clipText(m.Text, MaxOwnerMessageBytes)
	p.toOwner = append(p.toOwner, m)
	return true
}

// refuse tells the author why a message was not sent, and returns false.
func (p *Pilot) refuse(format string, args ...any) bool {
	p.journal.notice("a message was not sent: " + fmt.Sprintf(format, args...))
	return false
}

// hasName matches whole names, with or without their number. Robocode matches any prefix, so
// that a message for Scout also reaches Scout2.
func (p *Pilot) hasName(seat int, name string) bool {
	return name == p.names[seat] || name == p.recipe.Seats[seat].Name
}
