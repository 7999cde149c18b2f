package worker

import (
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/room/drive"
)

// gallery is a room's frames on their way to the spectators. In fog they do not leave the worker
// until their round is over, so no route of any gateway can give them away.
type gallery struct {
	publisher *bus.Publisher
	encoder   frameEncoder
	// In fog, hidden is the round at its start and ticks are all that has happened since, which
	// takes a small part of the memory of its frames.
	hidden *referee.Referee
	ticks  [][]byte
}

func (g *gallery) veil(roundStart *referee.Referee) {
	g.hidden, g.ticks = roundStart.Clone(), g.ticks[:0]
}

// note keeps the latest tick, and reports whether there is room for another.
func (g *gallery) note(b *battle.Battle, tick []byte) bool {
	if g.hidden != nil {
		g.ticks = append(g.ticks, tick)
	} else if g.unpublished(b.Referee()) {
		b.Frame(&g.encoder.frame)
		g.encoder.add()
	}
	return !g.encoder.full()
}

func (g *gallery) unpublished(r *referee.Referee) bool {
	return r.World().TotalTicks > g.publisher.Next()
}

// show publishes committed frames once they fill a chunk, the round is over, or play stands still.
func (r *roomMatch) show(standingStill bool) error {
	g, roundOver := &r.gallery, r.battle.Referee().RoundOver()
	if g.hidden != nil && roundOver {
		if err := r.unveil(); err != nil {
			return err
		}
	}
	if standingStill || roundOver || g.encoder.full() || len(g.encoder.frames) >= r.pace/chunksPerSecond {
		return r.publishFrames()
	}
	return nil
}

func (r *roomMatch) unveil() error {
	g := &r.gallery
	for _, encoded := range g.ticks {
		tick, err := drive.DecodeTick(encoded)
		if err == nil {
			err = tick.Play(g.hidden)
		}
		if err == nil && g.unpublished(g.hidden) {
			g.hidden.Frame(&g.encoder.frame)
			if g.encoder.add(); g.encoder.full() {
				err = r.publishFrames()
			}
		}
		if err != nil {
			return err
		}
	}
	g.hidden = nil
	return nil
}

func (r *roomMatch) publishFrames() error {
	e := &r.gallery.encoder
	if e.err != nil || len(e.frames) == 0 {
		return e.err
	}
	defer e.reset()
	return r.gallery.publisher.Publish(r.ctx, bus.Chunk{Frames: e.frames})
}
