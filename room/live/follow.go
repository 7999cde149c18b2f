package live

import (
	"errors"
	"fmt"
)

// ErrInputs says that a history's inputs cannot be read. The error that wraps it is worded for the room's members.
var ErrInputs = errors.New("the battle cannot go on")

// Follow is for a match whose predecessor may still be playing. It plays the ticks whose frames that one has
// published, and so publishes nothing itself. Call it again with each newer history, and then call Resume.
func (m *Match) Follow(history History) error {
	history.Ticks = history.Published
	history.Checksum = 0
	if err := m.adopt(history); err != nil {
		return err
	}
	return m.CatchUp()
}

// Resume is CatchUp for a match that may have followed its predecessor, given the history that that one left.
func (m *Match) Resume(history History) error {
	if err := m.adopt(history); err != nil {
		return err
	}
	alreadyThere := m.played() == history.Ticks
	if alreadyThere && history.Checksum != 0 && history.Checksum != m.battle.Referee().Hash() {
		return ErrDiverged
	}
	return m.CatchUp()
}

func (m *Match) adopt(history History) error {
	inputs, err := newInputLog(len(m.rules.Drivers), history.Kept, history.LastCommit)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInputs, err)
	}
	inputs.recall(m.played() - 1)
	m.inputs = inputs
	m.history = history
	m.spectators.inherited = history.Published
	return nil
}
