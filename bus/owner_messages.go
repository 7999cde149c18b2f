package bus

import (
	"encoding/json"

	"github.com/nats-io/nats.go"

	"github.com/gunheat/gunheat/bus/job"
)

// The calls by which messages pass between bots and their owners.
var (
	// KeepInputs copies a stored chunk's inputs to the database, and GetInputs reads a page of them.
	KeepInputs = Call[job.Inputs, struct{}]{"keep-inputs"}
	GetInputs  = Call[job.Inputs, job.Inputs]{"get-inputs"}
	// PostOwnerMessages puts a bot's messages in its owner's mailbox.
	PostOwnerMessages = Call[job.OwnerMessages, struct{}]{"post-letters"}
)

func inputsSubject(battleID string) string { return "worker.inputs." + battleID }

// OfferInput passes an input to whichever worker plays a battle. It may be lost, so its sender
// repeats it until the database has it.
func (c *Conn) OfferInput(battleID string, input job.Input) {
	if body, err := json.Marshal(input); err == nil {
		c.hint(inputsSubject(battleID), body)
	}
}

// OfferedInputs returns the inputs offered to a battle, until stop is called. Once capacity of them are
// waiting, more are dropped.
func (c *Conn) OfferedInputs(battleID string, capacity int) (inputs <-chan job.Input, stop func(), err error) {
	offered := make(chan job.Input, capacity)
	stop, err = c.subscribe(inputsSubject(battleID), func(m *nats.Msg) {
		var input job.Input
		if json.Unmarshal(m.Data, &input) != nil {
			return
		}
		select {
		case offered <- input:
		default:
		}
	})
	return offered, stop, err
}
