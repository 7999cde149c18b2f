package worker

import (
	"slices"
	"strconv"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	// stretchBytes trades the size of each commit against writes to the database.
	stretchBytes = 1 << 10
	// maxUnkept stretches fit a chunk. With that many, the battle waits for the database.
	maxUnkept = 200
)

const errInputsLost = failure("the message bus lost its data, and with it the drivers' latest inputs")

// script is the record of what the drivers did, as changes of input, cut into stretches.
//
// Each commit holds every stretch that the database may lack, and the last of them is still open.
// A stretch goes to the database only once a commit has shown it closed. So the database and the
// last commit together hold every input, and rival workers never store different stretches.
type script struct {
	// held is each seat's input now, and recalled the changes that earlier attempts have yet to make.
	held     []drive.Input
	recalled []drive.Change
	unkept   []job.Input
	// keeping counts the stretches on their way to the database, and kept says how that went.
	keeping int
	kept    chan error
}

func newStretch(number, seq int) job.Input {
	return job.Input{Seat: job.DriversSeat, Number: number, Frame: seq, SendID: strconv.Itoa(number)}
}

// recallScript reads what the database has, and lays the last commit's stretches over it.
func (m *match) recallScript(seats int, committed []job.Input) (s *script, stored int, err error) {
	s = &script{held: make([]drive.Input, seats), unkept: committed, kept: make(chan error, 1)}
	stretches, err := m.storedInputs()
	if stored = len(stretches); err != nil {
		return nil, 0, err
	}
	if len(committed) == 0 {
		s.unkept = []job.Input{newStretch(0, 0)}
	} else if first := committed[0].Number; first <= stored {
		stretches = append(stretches[:first], committed...)
	} else {
		return nil, 0, failure("the database has lost some of the drivers' inputs")
	}
	for _, stretch := range stretches {
		changes, whole := drive.ReadChanges(stretch.Content, seats)
		if !whole {
			return nil, 0, failure("the drivers' stored inputs are damaged")
		}
		s.recalled = append(s.recalled, changes...)
	}
	return s, stored, nil
}

// follow makes the recalled changes up to a tick.
func (s *script) follow(seq int) {
	for ; len(s.recalled) > 0 && s.recalled[0].Seq <= seq; s.recalled = s.recalled[1:] {
		s.held[s.recalled[0].Seat] = s.recalled[0].Input
	}
}

func (s *script) write(change drive.Change) {
	if change.Input != s.held[change.Seat] {
		open := &s.unkept[len(s.unkept)-1]
		s.held[change.Seat], open.Content = change.Input, change.Append(open.Content)
	}
}

// toCommit returns the stretches for a commit that ends before a tick. The very first is closed
// at once: finding it in the database, a successor can tell a lost log from one not yet begun.
func (s *script) toCommit(next int, roundOver bool) []job.Input {
	if open := s.unkept[len(s.unkept)-1]; open.Number == 0 || roundOver || len(open.Content) >= stretchBytes {
		s.unkept = append(s.unkept, newStretch(open.Number+1, next))
	}
	return s.unkept
}

// keepScript sends the committed, closed stretches to the database in the background, and waits
// only while more than some are unkept.
func (m *match) keepScript(s *script, most int) error {
	for {
		closed := len(s.unkept) - 1
		if s.keeping > 0 && (len(s.kept) > 0 || closed > most) {
			if err := <-s.kept; err != nil {
				return err
			}
			s.unkept, s.keeping = s.unkept[s.keeping:], 0
			continue
		}
		if s.keeping > 0 || closed == 0 {
			return nil
		}
		s.keeping = min(closed, job.InputsPerCall)
		batch := slices.Clone(s.unkept[:s.keeping])
		go func() { s.kept <- m.keepInputs(batch) }()
	}
}

// lostLog explains inputs in the database that have no log, unless a rival has just begun one.
func (m *match) lostLog() error {
	log, err := m.Bus.DriversLog(m.ctx, m.lease)
	switch {
	case err != nil:
		return err
	case log.Next() > 0:
		return bus.ErrFenced
	}
	return errInputsLost
}
