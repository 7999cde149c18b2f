package worker

import (
	"time"

	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
)

const (
	// inputsPerChunk of the longest, as base64, fit the room that a chunk's frames leave.
	inputsPerChunk = 8
	// offeredInputs is how many may wait for their chunk. The senders of any more repeat them.
	offeredInputs = 64
)

// talk is what has passed between a battle's bots and their owners.
//
// An input counts once the chunk that holds it is stored. Whoever stored that chunk, or carries
// on from it, copies the input to the database before storing the next. So the database and the
// last chunk together hold every input, and a successor needs nothing else.
type talk struct {
	// inputs are in order, and the bots have been given the first of them.
	inputs []job.Input
	given  int
	// sendIDs and posted have an entry for each seat: the inputs that it has taken, and the
	// count of its letters that gateways have.
	sendIDs []map[string]bool
	posted  []int
}

func newTalk(seats int) talk {
	t := talk{posted: make([]int, seats)}
	for range seats {
		t.sendIDs = append(t.sendIDs, map[string]bool{})
	}
	return t
}

func (t *talk) add(input job.Input) {
	t.inputs, t.sendIDs[input.Seat][input.SendID] = append(t.inputs, input), true
}

// recallInputs reads the inputs that earlier attempts stored.
func (m *match) recallInputs() error {
	inputs, err := m.storedInputs()
	for _, input := range inputs {
		m.talk.add(input)
	}
	return err
}

func (m *match) storedInputs() (inputs []job.Input, err error) {
	for {
		page, err := bus.GetInputs.Ask(m.ctx, m.Bus, job.Inputs{Battle: m.lease.ID, From: len(inputs)})
		if inputs = append(inputs, page.Inputs...); err != nil || len(page.Inputs) < job.InputsPerCall {
			return inputs, err
		}
	}
}

// acceptInputs places offered inputs at the next frame, and returns them for its chunk.
func (m *match) acceptInputs(offered <-chan job.Input) []job.Input {
	t := &m.talk
	first := len(t.inputs)
	if t.given < first {
		// A battle that starts over must first reach the last input that it had.
		return nil
	}
	for len(offered) > 0 && len(t.inputs) < first+inputsPerChunk {
		input := <-offered
		if taken := t.sendIDs[input.Seat]; !taken[input.SendID] && len(taken) < job.MaxSeatInputs {
			input.Number, input.Frame = len(t.inputs), m.played
			t.add(input)
		}
	}
	return t.inputs[first:]
}

// giveInputs hands the bots those that belong before the next tick.
func (m *match) giveInputs() {
	for t := &m.talk; t.given < len(t.inputs) && t.inputs[t.given].Frame <= m.played; t.given++ {
		input := t.inputs[t.given]
		m.battle.Tell(input.Seat, pilot.Message{Text: string(input.Content), JSON: input.JSON})
	}
}

// keepInputs copies a stored chunk's inputs to the database, which acknowledges them to their senders.
func (m *match) keepInputs(inputs []job.Input) error {
	if len(inputs) == 0 {
		return nil
	}
	_, err := bus.KeepInputs.Ask(m.ctx, m.Bus, job.Inputs{Battle: m.lease.ID, Inputs: inputs})
	return err
}

// postLetters sends on what the bots have written to their owners. Call it only when the ticks
// so far are sure to stand.
func (m *match) postLetters() error {
	for seat, from := range m.talk.posted {
		written := m.battle.ToOwner(seat)
		if len(written) == from {
			continue
		}
		letters := job.Letters{Battle: m.lease.ID, Seat: seat, From: from}
		for _, message := range written[from:] {
			letters.Letters = append(letters.Letters, job.Letter{Content: []byte(message.Text), JSON: message.JSON})
		}
		if _, err := bus.PostLetters.Ask(m.ctx, m.Bus, letters); err != nil {
			return err
		}
		m.talk.posted[seat] = len(written)
	}
	return nil
}

// seenFrames is the most frames that spectators can have had before NATS lost them. An input
// among those would change what they saw.
func seenFrames(order *job.Battle) int {
	const unpaced = 1 << 30
	switch {
	case order.Elapsed == 0:
		return 0
	case order.Pace == 0:
		return unpaced
	}
	return int((order.Elapsed + chunkTime) * time.Duration(order.Pace) / time.Second)
}
