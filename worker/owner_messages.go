package worker

import (
	"fmt"
	"hash/crc64"

	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

const (
	// inputsPerChunk is how many of the longest messages, as base64, fit a chunk beside its frames.
	inputsPerChunk = 8
	// offeredInputs is how many may wait for their chunk. The senders of any more repeat them.
	offeredInputs = 64
)

// ownerMessages is what has passed between a battle's bots and their owners.
//
// An owner's message to a bot is an input of the battle. It counts once the chunk that holds it is stored.
// Whoever stored that chunk, or carries on from it, copies the input to the database before storing the next.
// So the database and the last chunk together hold every input, and a successor needs nothing else.
type ownerMessages struct {
	// inputs are in order, and given counts those that the bots have had.
	inputs []job.Input
	given  int
	// digest covers those, and when they were given.
	digest uint64
	// sendIDs has, for each seat, the ids of the inputs that it has taken. They make a repeated send idempotent.
	sendIDs []map[string]bool
	// posted counts, for each seat, the bot's messages to its owner that a gateway has stored.
	posted []int
}

func newOwnerMessages(seats int) ownerMessages {
	o := ownerMessages{posted: make([]int, seats)}
	for range seats {
		o.sendIDs = append(o.sendIDs, map[string]bool{})
	}
	return o
}

func (o *ownerMessages) add(input job.Input) {
	o.inputs = append(o.inputs, input)
	o.sendIDs[input.Seat][input.SendID] = true
}

// recallInputs reads the inputs that other attempts have stored, from the first that the match lacks.
func (m *match) recallInputs() error {
	inputs, err := m.storedInputs(len(m.messages.inputs))
	for _, input := range inputs {
		m.messages.add(input)
	}
	return err
}

func (m *match) storedInputs(from int) (inputs []job.Input, err error) {
	for {
		page, err := bus.GetInputs.Ask(m.ctx, m.bus, job.Inputs{Battle: m.lease.ID, From: from + len(inputs)})
		inputs = append(inputs, page.Inputs...)
		if err != nil || len(page.Inputs) < job.InputsPerCall {
			return inputs, err
		}
	}
}

// acceptInputs places offered inputs at the next frame, and returns them for its chunk.
func (m *match) acceptInputs(offered <-chan job.Input) []job.Input {
	o := &m.messages
	first := len(o.inputs)
	if o.given < first {
		// A battle that starts over must first reach the last input that it had.
		return nil
	}
	for len(offered) > 0 && len(o.inputs) < first+inputsPerChunk {
		input := <-offered
		taken := o.sendIDs[input.Seat]
		if !taken[input.SendID] && len(taken) < job.MaxSeatInputs {
			input.Number = len(o.inputs)
			input.Frame = m.played
			o.add(input)
		}
	}
	return o.inputs[first:]
}

// giveInputs hands the bots the inputs that belong before the next tick.
func (m *match) giveInputs() {
	o := &m.messages
	for o.given < len(o.inputs) && o.inputs[o.given].Frame <= m.played {
		input := o.inputs[o.given]
		m.battle.Tell(input.Seat, pilot.Message{Text: string(input.Content), JSON: input.JSON})
		given := fmt.Appendf(nil, "%d %d %t %q", m.played, input.Seat, input.JSON, input.Content)
		o.digest = crc64.Update(o.digest, crc64.MakeTable(crc64.ISO), given)
		o.given++
	}
}

// keepInputs copies a stored chunk's inputs to the database, which acknowledges them to their senders.
func (m *match) keepInputs(inputs []job.Input) error {
	if len(inputs) == 0 {
		return nil
	}
	_, err := bus.KeepInputs.Ask(m.ctx, m.bus, job.Inputs{Battle: m.lease.ID, Inputs: inputs})
	return err
}

// postToOwners sends on what the bots have written to their owners. Call it only when the ticks
// so far can no longer be played differently.
func (m *match) postToOwners() error {
	for seat, from := range m.messages.posted {
		written := m.battle.ToOwner(seat)
		if len(written) == from {
			continue
		}
		batch := job.OwnerMessages{Battle: m.lease.ID, Seat: seat, From: from}
		for _, message := range written[from:] {
			batch.Messages = append(batch.Messages, job.OwnerMessage{Content: []byte(message.Text), JSON: message.JSON})
		}
		if _, err := bus.PostOwnerMessages.Ask(m.ctx, m.bus, batch); err != nil {
			return err
		}
		m.messages.posted[seat] = len(written)
	}
	return nil
}
