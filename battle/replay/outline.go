package replay

import (
	"context"
	"errors"
	"io"
	"math"

	"github.com/gunheat/gunheat/battle/frame"
)

const (
	// timelineSamples, shared among the seats, gives each round of a 35-round duel a few hundred.
	timelineSamples = 20_000
	// maxWindowBytes is where Window stops early.
	maxWindowBytes = 2 << 20
	// skipTicks is how many ticks Window skips before it checks for cancellation.
	skipTicks = 256
)

// Outline plays the whole replay, and so verifies it, to describe it for a viewer.
func (p *Player) Outline(ctx context.Context) (frame.Outline, error) {
	r, result := p.Recipe(), p.Result()
	battle := frame.Battle{State: "done", Width: r.Width, Height: r.Height, Rounds: r.Rounds, Frames: result.Ticks}
	p.rewind()
	for seat, name := range r.CallSigns() {
		open := len(p.private[seat].waiting) > 0
		battle.Seats = append(
			battle.Seats,
			frame.Seat{
				Name:   name,
				Bot:    r.Seats[seat].Name,
				Team:   r.Seats[seat].ShownTeam(),
				Open:   open,
				Driver: r.Seats[seat].Driver,
			},
		)
		// Reading private parts is most of the work, and they are only searched for skipped ticks.
		if result.Bots[seat].SkippedTicks == 0 {
			p.private[seat] = privateTrack{}
		}
	}
	defer p.rewind()
	timeline, err := p.chart(ctx)
	return frame.Outline{Battle: battle, Result: p.Result(), Timeline: timeline}, err
}

func (p *Player) chart(ctx context.Context) (frame.Timeline, error) {
	bots := p.Result().Bots
	t := frame.Timeline{Step: max(p.Result().Ticks, 0)/(timelineSamples/len(bots)) + 1}
	faulty := map[[2]int][]int{}
	for seat, bot := range bots {
		t.Seats = append(t.Seats, frame.SeatTimeline{Energy: []int{}, Hits: []int{}, Skips: []int{}, Faults: []int{}})
		for _, fault := range bot.Faults {
			moment := [2]int{fault.Round, max(fault.Tick, 1)}
			faulty[moment] = append(faulty[moment], seat)
		}
	}
	var f frame.Frame
	mark := func(marks *[]int) {
		if n := len(*marks); n == 0 || (*marks)[n-1]/t.Step != f.Seq/t.Step {
			*marks = append(*marks, f.Seq)
		}
	}
	for ctx.Err() == nil {
		if err := p.Next(&f); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return t, err
		}
		if f.Seq%t.Step == 0 {
			for seat, tank := range f.Tanks {
				t.Seats[seat].Energy = append(t.Seats[seat].Energy, int(math.Ceil(tank.Energy)))
			}
		}
		for _, impact := range f.Impacts {
			if impact.Type == "bulletHitTank" {
				mark(&t.Seats[*impact.Other].Hits)
			}
		}
		for _, part := range f.Private {
			if part.Skipped {
				mark(&t.Seats[part.Seat].Skips)
			}
		}
		for _, seat := range faulty[[2]int{f.Round, f.Tick}] {
			mark(&t.Seats[seat].Faults)
		}
	}
	return t, ctx.Err()
}

// Window returns a frames message that begins at seq from and ends before seq to. It ends sooner
// once it holds 2 MiB, and at the battle's end.
func (p *Player) Window(ctx context.Context, from, to int) ([]byte, error) {
	to = min(to, p.Result().Ticks)
	p.rewind()
	for seq := 0; seq < min(from, to) && ctx.Err() == nil; {
		seq = min(seq+skipTicks, from)
		if err := p.Skip(seq); err != nil {
			return nil, err
		}
	}
	text := []byte(`{"type":"frames","frames":[`)
	var f frame.Frame
	for seq := from; seq < to && len(text) < maxWindowBytes && ctx.Err() == nil; seq++ {
		if seq > from {
			text = append(text, ',')
		}
		err := p.Next(&f)
		if err == nil {
			text, err = f.AppendJSON(text)
		}
		if err != nil {
			return nil, err
		}
	}
	return append(text, "]}"...), ctx.Err()
}
