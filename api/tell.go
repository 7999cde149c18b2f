package api

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

const (
	// tellPatience outlasts a failover.
	tellPatience   = 15 * time.Second
	maxSendIDBytes = 100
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

type tellRequest struct {
	ID   string `path:"id"`
	Body Send
}

type tellWatchedRequest struct {
	Token string `path:"token"`
	Body  Send
}

func (a *API) tellRoutes() {
	const how = "Answers once the message is stored with the frame of its tick. After a 503 or no answer, send it again with the same id."
	route(a, huma.Operation{
		OperationID: "tellBot", Method: http.MethodPost, Path: "/battles/{id}/messages", Security: signedIn,
		Summary: "Send the caller's running bot a message", Description: how,
	}, a.tellBot)
	route(a, huma.Operation{
		OperationID: "tellWatchedBot", Method: http.MethodPost, Path: "/watch/{token}/messages", Security: signedIn,
		Summary: "Send the caller's running bot a message, by watch token", Description: how,
	}, func(ctx context.Context, in *tellWatchedRequest) (*answer[Receipt], error) {
		b, err := a.watched(ctx, in.Token)
		if err != nil {
			return nil, err
		}
		return a.tell(ctx, b, in.Body)
	})
}

// Refusal says why a send on a socket failed, as the route's problem would.
type Refusal struct {
	ID         string `json:"id"`
	Status     int    `json:"status"`
	Reason     string `json:"reason"`
	RetryAfter int    `json:"retryAfter,omitempty"`
}

// Tell is the route that sends a bot a message, for a socket.
func (v *Visitor) Tell(ctx context.Context, battleID string, send Send) (Receipt, *Refusal) {
	told, err := v.api.tellBot(v.asCaller(ctx), &tellRequest{battleID, send})
	if err == nil {
		return told.Body, nil
	}
	problem, header := v.api.explain(ctx, err)
	wait, _ := strconv.Atoi(header.Get("Retry-After"))
	return Receipt{}, &Refusal{send.ID, problem.GetStatus(), problem.Error(), wait}
}

func (a *API) tellBot(ctx context.Context, in *tellRequest) (*answer[Receipt], error) {
	b, err := a.findBattle(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return a.tell(ctx, b, in.Body)
}

func (a *API) tell(ctx context.Context, b store.Battle, send Send) (*answer[Receipt], error) {
	if err := a.rates.messages.take(ctx); err != nil {
		return nil, err
	}
	input, err := send.input(ViewOf(b, caller(ctx)))
	switch {
	case err != nil:
		return nil, err
	case b.Ranked:
		return nil, huma.Error409Conflict("a ranked battle takes no messages")
	case b.Room != nil:
		return nil, huma.Error409Conflict("a room's battle takes no messages")
	case b.Batch:
		return nil, huma.Error409Conflict("a batch battle takes no messages")
	}
	stored, err := a.Dispatcher.Tell(ctx, b.ID, input, tellPatience)
	switch {
	case errors.Is(err, dispatch.ErrEnded), errors.Is(err, dispatch.ErrSeatFull):
		err = huma.Error409Conflict("the bot did not get the message: " + err.Error())
	case errors.Is(err, dispatch.ErrNotYet):
		err = tryLater("the battle has not taken the message yet: send it again with the id " + strconv.Quote(input.SendID))
	case err == nil && (stored.JSON != input.JSON || !bytes.Equal(stored.Content, input.Content)):
		err = huma.Error409Conflict("a different message has been sent with this id")
	}
	return &answer[Receipt]{Receipt{stored.SendID, stored.Seat, stored.Frame}}, err
}

func (s Send) input(view View) (input job.Input, err error) {
	if input.Seat, err = view.ownSeat(s.Seat); err != nil {
		return input, err
	}
	if input.SendID = s.ID; s.ID == "" {
		input.SendID = rand.Text()
	}
	if len(s.ID) > maxSendIDBytes || strings.ContainsFunc(s.ID, unicode.IsControl) {
		return input, impossible(fmt.Sprintf("an id may have up to %d bytes, and no control characters", maxSendIDBytes))
	}
	if (s.Text == nil) == (s.Data == nil) {
		return input, impossible("a message must have either text or data")
	}
	var content bytes.Buffer
	if input.JSON = s.Data != nil; input.JSON {
		err = json.Compact(&content, s.Data)
	} else {
		content.WriteString(*s.Text)
	}
	if input.Content = bytes.ToValidUTF8(content.Bytes(), []byte("\uFFFD")); len(input.Content) > job.MaxLetterBytes {
		err = impossible(fmt.Sprintf("a message may have up to %d bytes, and this one has %d", job.MaxLetterBytes, len(input.Content)))
	}
	return input, err
}
