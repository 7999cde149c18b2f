package access

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	// deliveryPatience is how long a sender waits for a receipt. It outlasts a failover.
	deliveryPatience = 15 * time.Second
	maxSendIDBytes   = 100
)

// Send is a message from an owner to their running bot.
type Send struct {
	ID   string          `json:"id,omitempty" doc:"Up to 100 bytes of the sender's choosing. Sending again with the same id is safe: the bot gets it once."`
	Seat *int            `json:"seat,omitempty" doc:"Needed only if the sender has several bots in the battle."`
	Text *string         `json:"text,omitempty" doc:"Up to 4,096 bytes."`
	Data json.RawMessage `json:"data,omitempty" doc:"In place of text, any JSON value. JavaScript and Python bots get it decoded."`
}

// Receipt says that a bot has been given a message, and that no failure can now undo that.
type Receipt struct {
	ID    string `json:"id"`
	Seat  int    `json:"seat"`
	Frame int    `json:"frame" doc:"The seq of the frame with which the message is stored."`
}

// SendOwnerMessage gives the caller's bot in a running battle a message, and waits until that is stored.
func (g *Gate) SendOwnerMessage(ctx context.Context, caller Caller, b store.Battle, send Send) (Receipt, error) {
	if err := g.Rates.Messages.Take(caller); err != nil {
		return Receipt{}, err
	}
	message, err := send.check(ViewOf(b, caller.User))
	switch {
	case err != nil:
		return Receipt{}, err
	case b.Kind.Ranked():
		return Receipt{}, refusal.New(refusal.Conflict, "a ranked battle takes no messages")
	case b.Kind == store.KindRoom:
		return Receipt{}, refusal.New(refusal.Conflict, "a room's battle takes no messages")
	case b.Kind.Batch():
		return Receipt{}, refusal.New(refusal.Conflict, "a batch battle takes no messages")
	}
	if err := g.Dispatcher.CheckStorage(ctx, caller.ID); err != nil {
		return Receipt{}, err
	}
	defer g.Dispatcher.StorageChanged(caller.ID)
	stored, err := g.Dispatcher.Tell(ctx, b.ID, message, deliveryPatience)
	switch {
	case errors.Is(err, dispatch.ErrEnded), errors.Is(err, dispatch.ErrSeatFull):
		return Receipt{}, refusal.Newf(refusal.Conflict, "the bot did not get the message: %v", err)
	case errors.Is(err, dispatch.ErrNotYet):
		const advice = "the battle has not taken the message yet: send it again with the id "
		return Receipt{}, refusal.TryLater(advice + strconv.Quote(message.SendID))
	case err != nil:
		return Receipt{}, err
	case stored.JSON != message.JSON || !bytes.Equal(stored.Content, message.Content):
		return Receipt{}, refusal.New(refusal.Conflict, "a different message has been sent with this id")
	}
	return Receipt{ID: stored.SendID, Seat: stored.Seat, Frame: stored.Frame}, nil
}

// check returns the message as the battle's worker takes it.
func (s Send) check(view View) (job.Input, error) {
	seat, err := view.OwnSeat(s.Seat)
	if err != nil {
		return job.Input{}, err
	}
	if len(s.ID) > maxSendIDBytes || strings.ContainsFunc(s.ID, unicode.IsControl) {
		return job.Input{}, refusal.Newf(
			refusal.Invalid,
			"an id may have up to %d bytes, and no control characters",
			maxSendIDBytes,
		)
	}
	content, err := s.content()
	if err != nil {
		return job.Input{}, err
	}
	var message job.Input
	message.Seat = seat
	message.JSON = s.Data != nil
	message.Content = content
	message.SendID = s.ID
	if s.ID == "" {
		message.SendID = rand.Text()
	}
	return message, nil
}

func (s Send) content() ([]byte, error) {
	if (s.Text == nil) == (s.Data == nil) {
		return nil, refusal.New(refusal.Invalid, "a message must have either text or data")
	}
	var given bytes.Buffer
	if s.Text != nil {
		given.WriteString(*s.Text)
	} else if err := json.Compact(&given, s.Data); err != nil {
		return nil, err
	}
	content := bytes.ToValidUTF8(given.Bytes(), []byte("\uFFFD"))
	if len(content) > job.MaxOwnerMessageBytes {
		return nil, refusal.Newf(
			refusal.Invalid,
			"a message may have up to %d bytes, and this one has %d",
			job.MaxOwnerMessageBytes,
			len(content),
		)
	}
	return content, nil
}
