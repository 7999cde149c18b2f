package watch

import (
	"context"
	"errors"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/fair"
)

// leavingContext ends once it has been asked a few times whether it has.
type leavingContext struct {
	context.Context
	looks int
}

func (c *leavingContext) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestASeekStopsWhenItsSpectatorGoes(t *testing.T) {
	r := recipe.Default()
	r.Seats = []recipe.Seat{{Name: "a"}, {Name: "b"}}
	kinds := make([]engine.Kind, 2)
	ref := referee.New(r, kinds)
	recorder := replay.NewRecorder(r, kinds)
	for !ref.RoundOver() || ref.NextRound() {
		orders := make([]engine.Orders, 2)
		ref.Step(orders)
		recorder.Record(ref, orders)
	}
	file := recorder.Finish(ref.Result())
	last := ref.Result().Ticks - 1
	turns := fair.New(fair.Shares{Total: 1})

	cases := []struct {
		ctx     context.Context
		wantErr error
		wantSeq int
	}{
		{t.Context(), nil, last},
		// One look is for opening the file.
		{&leavingContext{Context: t.Context(), looks: 3}, context.Canceled, skippedTankTicks},
	}
	for _, c := range cases {
		player, err := seek(c.ctx, turns, file, last)
		var f frame.Frame
		if !errors.Is(err, c.wantErr) || player.Next(&f) != nil || f.Seq != c.wantSeq {
			t.Errorf("a seek to %d got to %d with %v, want %d with %v", last, f.Seq, err, c.wantSeq, c.wantErr)
		}
	}
}
