package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

// reofferInterval is how soon an input that no worker has taken is offered again.
const reofferInterval = 250 * time.Millisecond

// Errors of Tell, besides ErrEnded.
var (
	ErrNotYet   = errors.New("the input is not stored, and may or may not come to be")
	ErrSeatFull = fmt.Errorf("a bot takes %d messages in a battle", job.MaxSeatInputs)
)

func inputsTopic(battleID string) string { return "inputs." + battleID }

// Tell offers an input to a battle until it is stored with a frame, and returns what was stored
// under its SendID, now or earlier.
func (d *Dispatcher) Tell(
	ctx context.Context,
	battleID string,
	input job.Input,
	patience time.Duration,
) (job.Input, error) {
	kept, stop, err := d.bus.Listen(inputsTopic(battleID))
	if err != nil {
		return input, err
	}
	defer stop()
	giveUp := time.After(patience)
	for {
		// Read the battle first. Its inputs are stored before its result, so an input that is missing after the
		// battle has ended was never given to the bot.
		b, err := d.store.Battle(ctx, battleID)
		if errors.Is(err, store.ErrNotFound) {
			return input, ErrEnded
		} else if err != nil {
			return input, err
		}
		taken, err := d.store.CountInputs(ctx, battleID, input.Seat)
		if err != nil {
			return input, err
		}
		stored, err := d.store.Input(ctx, battleID, input.Seat, input.SendID)
		switch {
		case !errors.Is(err, store.ErrNotFound):
			return stored, err
		case b.Ended():
			return input, ErrEnded
		case taken >= job.MaxSeatInputs:
			return input, ErrSeatFull
		}
		d.bus.OfferInput(battleID, input)
		select {
		case <-kept:
		case <-time.After(reofferInterval):
		case <-giveUp:
			return input, ErrNotYet
		case <-ctx.Done():
			return input, ctx.Err()
		}
	}
}

// answerTalk answers the calls about messages between owners and their bots. They need no lease, because
// they report what is in a chunk that is already stored, and any worker would report the same.
func (d *Dispatcher) answerTalk() error {
	return errors.Join(
		bus.KeepInputs.Answer(d.desk, func(ctx context.Context, inputs job.Inputs) (struct{}, error) {
			defer d.bus.Notify(inputsTopic(inputs.Battle))
			return struct{}{}, d.store.KeepInputs(ctx, inputs)
		}),
		bus.GetInputs.Answer(d.desk, func(ctx context.Context, page job.Inputs) (_ job.Inputs, err error) {
			page.Inputs, err = d.store.Inputs(ctx, page.Battle, page.From)
			return page, err
		}),
		bus.PostOwnerMessages.Answer(d.desk, func(ctx context.Context, sent job.OwnerMessages) (struct{}, error) {
			return struct{}{}, d.store.PostOwnerMessages(ctx, sent)
		}),
	)
}
