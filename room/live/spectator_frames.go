package live

import (
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
)

// spectatorFrames is a room's frames on their way to the spectators. In a radar-only room, they do not
// leave the worker until their round is over, so no route of any gateway can give them away.
type spectatorFrames struct {
	output Output
	// batch is how many frames are published together.
	batch int
	// inherited is how many frames earlier workers published.
	inherited int

	// queued counts the frames that the output has not yet published, and full says that it takes no more.
	queued int
	full   bool
	frame  frame.Frame

	// withheld is the start of a round whose frames are held back, or nil. withheldTicks is all that has
	// happened since, which takes far less memory than its frames would.
	withheld      *referee.Referee
	withheldTicks [][]byte
}

func newSpectatorFrames(output Output, pace int) *spectatorFrames {
	return &spectatorFrames{output: output, batch: pace / publishesPerSecond}
}

// withhold holds back the frames of a round that is about to begin.
func (s *spectatorFrames) withhold(roundStart *referee.Referee) {
	s.withheld = roundStart.Clone()
	s.withheldTicks = s.withheldTicks[:0]
}

// noteTick takes a battle's latest tick, which is also given as drive.EncodeTick wrote it.
func (s *spectatorFrames) noteTick(b *battle.Battle, tick []byte) {
	if s.withheld != nil {
		s.withheldTicks = append(s.withheldTicks, tick)
		return
	}
	if s.isNew(b.Referee()) {
		b.Frame(&s.frame)
		s.queue()
	}
}

// isNew reports whether a referee's latest tick is one that no earlier worker published.
func (s *spectatorFrames) isNew(r *referee.Referee) bool {
	return r.World().TotalTicks > s.inherited
}

func (s *spectatorFrames) queue() {
	s.queued++
	s.full = s.output.AddFrame(&s.frame)
}

// publishIfDue publishes once there is a batch, or the round is over. Call it only after a commit.
func (s *spectatorFrames) publishIfDue(roundOver bool) error {
	if roundOver && s.withheld != nil {
		if err := s.reveal(); err != nil {
			return err
		}
	}
	if roundOver || s.full || s.queued >= s.batch {
		return s.publish()
	}
	return nil
}

// reveal plays the withheld round again, to make its frames.
func (s *spectatorFrames) reveal() error {
	for _, encoded := range s.withheldTicks {
		tick, err := drive.DecodeTick(encoded)
		if err != nil {
			return err
		}
		if err := tick.Play(s.withheld); err != nil {
			return err
		}
		if !s.isNew(s.withheld) {
			continue
		}
		s.withheld.Frame(&s.frame)
		s.queue()
		if s.full {
			if err := s.publish(); err != nil {
				return err
			}
		}
	}
	s.withheld = nil
	return nil
}

// publish sends the queued frames now. It never sends withheld ones.
func (s *spectatorFrames) publish() error {
	s.queued = 0
	s.full = false
	return s.output.Publish()
}
