package live

import (
	"errors"

	"github.com/gunheat/gunheat/room/drive"
)

var errSegmentsDamaged = errors.New("the drivers' stored inputs are damaged")

// inputLog is the record of what the drivers did, as changes of input.
type inputLog struct {
	*segmentLog
	// held is each seat's input now.
	held []drive.Input
	// recalled is the changes that earlier workers logged, and that this one has yet to reach.
	recalled []drive.Change
}

// newInputLog carries on from the segments that the database has, and those of the last commit.
func newInputLog(seats int, kept, lastCommit []Segment) (*inputLog, error) {
	segments, earlier, err := newSegmentLog(kept, lastCommit)
	if err != nil {
		return nil, err
	}
	recalled, whole := drive.ReadChanges(earlier, seats)
	if !whole {
		return nil, errSegmentsDamaged
	}
	return &inputLog{segmentLog: segments, held: make([]drive.Input, seats), recalled: recalled}, nil
}

// recall brings held up to a tick, by the changes that earlier workers logged.
func (l *inputLog) recall(seq int) {
	for len(l.recalled) > 0 && l.recalled[0].Seq <= seq {
		change := l.recalled[0]
		l.held[change.Seat] = change.Input
		l.recalled = l.recalled[1:]
	}
}

// write logs a seat's input, if it differs from the one before.
func (l *inputLog) write(change drive.Change) {
	if change.Input == l.held[change.Seat] {
		return
	}
	l.held[change.Seat] = change.Input
	open := l.open()
	open.Changes = change.Append(open.Changes)
}
