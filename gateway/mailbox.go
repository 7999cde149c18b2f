package gateway

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	// mailPollTime bounds the wait for a message when word of it is lost.
	mailPollTime = 5 * time.Second
	mailPerWrite = 100
)

var errNotASend = refusal.New(refusal.Malformed,
	`a client's message must be {"type": "send", "id", "battle", "seat", "text" or "data"}`)

// The messages of /ws/me.
type (
	mailMessage struct {
		Type     string          `json:"type"`
		Messages []store.Message `json:"messages"`
		store.Mailbox
	}
	sendMessage struct {
		Type   string `json:"type"`
		Battle string `json:"battle"`
		access.Send
	}
	ackMessage struct {
		Type string `json:"type"`
		access.Receipt
	}
	refusedMessage struct {
		Type       string `json:"type"`
		ID         string `json:"id"`
		Status     int    `json:"status"`
		Reason     string `json:"reason"`
		RetryAfter int    `json:"retryAfter,omitempty"`
	}
)

// mailReader is a cursor into a user's mailbox. It reads from the database, so it has no queue
// that could grow or be lost.
type mailReader struct {
	relay   *relay
	visitor *access.Visitor
	socket  *socket
	after   int64
	told    store.Mailbox
}

// mailbox serves /ws/me.
func (r *relay) mailbox(w http.ResponseWriter, request *http.Request) {
	r.serveSocket(w, request, func(visitor *access.Visitor) (session, error) {
		if visitor.User.ID == "" {
			return session{}, access.ErrSignedOut
		}
		after, err := seqParameter(request.URL.Query(), "after", 0)
		if err != nil {
			return session{}, err
		}
		m, incoming := &mailReader{relay: r, visitor: visitor, after: int64(after)}, make(chan []byte)
		return session{func(s *socket) error { return m.follow(s, incoming) }, incoming}, nil
	})
}

func (m *mailReader) follow(socket *socket, incoming <-chan []byte) error {
	m.socket = socket
	changed, stop, err := m.relay.Bus.Listen(dispatch.MailboxTopic(m.visitor.User.ID))
	if err != nil {
		return err
	}
	defer stop()
	answers := make(chan any)
	m.relay.running.Go(func() { m.answerSends(incoming, answers) })
	poll := time.NewTicker(mailPollTime)
	defer poll.Stop()
	for err = m.deliver(); err == nil; {
		select {
		case answer := <-answers:
			err = socket.sendJSON(answer)
		case <-changed:
			err = m.deliver()
		case <-poll.C:
			err = m.deliver()
		case <-socket.ctx.Done():
			err = errGone
		}
	}
	return err
}

// deliver sends all that is new. It sends an empty list to begin with, when the read mark has
// moved, and to break a silence.
func (m *mailReader) deliver() error {
	ctx, userID := m.socket.ctx, m.visitor.User.ID
	for {
		messages, err := m.relay.Store.Messages(ctx, userID, m.after, mailPerWrite)
		if err != nil {
			return err
		}
		mailbox, err := m.relay.Store.Mailbox(ctx, userID)
		// Checked after the reads, a token that is revoked gets nothing posted since.
		if err := cmp.Or(m.visitor.Check(ctx), err); err != nil {
			return err
		}
		if len(messages) == 0 && mailbox == m.told && time.Since(m.socket.lastWrite) < keepAlive {
			return nil
		}
		m.told = mailbox
		if err := m.socket.sendJSON(mailMessage{"messages", messages, mailbox}); err != nil || len(messages) == 0 {
			return err
		}
		m.after = messages[len(messages)-1].Seq
	}
}

// answerSends takes one send at a time, so that a bot gets them in order.
func (m *mailReader) answerSends(incoming <-chan []byte, answers chan<- any) {
	for gone := m.socket.ctx.Done(); ; {
		select {
		case text := <-incoming:
			select {
			case answers <- m.answer(text):
			case <-gone:
			}
		case <-gone:
			return
		}
	}
}

// answer carries out one send. A refusal has the status that the REST route would give it.
func (m *mailReader) answer(text []byte) any {
	var send sendMessage
	var receipt access.Receipt
	err := errNotASend
	if json.Unmarshal(text, &send) == nil && send.Type == "send" {
		receipt, err = m.sendToBot(send)
	}
	if err == nil {
		return ackMessage{"ack", receipt}
	}
	refused := m.relay.routes.Gate.Explain(m.socket.ctx, err)
	return refusedMessage{
		Type: "refused", ID: send.ID, Status: api.HTTPStatus(refused.Kind), Reason: refused.Reason, RetryAfter: refused.RetrySeconds(),
	}
}

func (m *mailReader) sendToBot(send sendMessage) (access.Receipt, error) {
	gate := m.relay.routes.Gate
	b, err := gate.Battle(m.socket.ctx, m.visitor.Caller, send.Battle)
	if err != nil {
		return access.Receipt{}, err
	}
	return gate.SendOwnerMessage(m.socket.ctx, m.visitor.Caller, b, send.Send)
}
