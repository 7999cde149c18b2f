package live

import (
	"errors"
	"fmt"
)

var (
	// ErrDiverged says that this worker does not play the committed ticks as the one that committed them did.
	ErrDiverged = errors.New("the committed ticks lead to another checksum here")
	// ErrInputs says that a history's inputs cannot be read. The error that wraps it is worded for the room's members.
	ErrInputs = errors.New("the battle cannot go on")
)

// Follow is for a match whose predecessor may still be playing. It plays the ticks whose frames that one has
// published, and so publishes nothing itself. Call it again with each newer history, and then call CatchUp.
func (m *Match) Follow(history History) error {
	history.Ticks = history.Published
	history.Checksum = 0
	return m.CatchUp(history)
}

// CatchUp plays the ticks that earlier workers committed, checks the outcome, and publishes those that they did not.
func (m *Match) CatchUp(history History) error {
	inputs, err := newInputLog(len(m.rules.Drivers), history.Kept, history.LastCommit)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInputs, err)
	}
	inputs.recall(m.played() - 1)
	m.inputs = inputs
	m.spectators.inherited = history.Published

	if err := m.playUpTo(history.Ticks); err != nil {
		return err
	}
	if history.Checksum != 0 && history.Checksum != m.battle.Checksum() {
		return ErrDiverged
	}
	return m.spectators.publishIfDue(m.battle.Referee().RoundOver())
}

func (m *Match) playUpTo(ticks int) error {
	defer m.scheduler.Release()
	behind := func() bool { return m.played() < ticks }
	for behind() {
		if err := m.scheduler.Acquire(); err != nil {
			return err
		}
		over, err := m.scheduler.Compute(
			func() { m.beforeTick(m.inputs.recall) },
			func() bool { return m.afterTick() && behind() },
		)
		if err != nil || over {
			return err
		}
		// A predecessor leaves less than a chunk or a withheld round unpublished, and that waits for the check.
		// More are new only if NATS has lost them.
		roundOver := m.battle.Referee().RoundOver()
		if behind() && (roundOver || m.spectators.full) {
			if err := m.spectators.publishIfDue(roundOver); err != nil {
				return err
			}
		}
	}
	return nil
}
