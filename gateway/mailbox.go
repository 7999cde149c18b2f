package gateway

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

const (
	// mailPollTime bounds the wait for a message when word of it is lost.
	mailPollTime = 5 * time.Second
	mailPerWrite = 100
)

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
		api.Send
	}
	ackMessage struct {
		Type string `json:"type"`
		api.Receipt
	}
	refusedMessage struct {
		Type string `json:"type"`
		api.Refusal
	}
)

// mailReader is a cursor into a user's mailbox. It reads from the database, so it has no queue
// that could grow or be lost.
type mailReader struct {
	relay   *relay
	visitor *api.Visitor
	socket  *socket
	after   int64
	told    store.Mailbox
}

// mailbox serves /ws/me.
func (r *relay) mailbox(w http.ResponseWriter, request *http.Request) {
	r.serveSocket(w, request, func(visitor *api.Visitor) (session, error) {
		if visitor.User.ID == "" {
			return session{}, api.ErrSignedOut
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

func (m *mailReader) answer(text []byte) any {
	var send sendMessage
	if err := json.Unmarshal(text, &send); err != nil || send.Type != "send" {
		const reason = `a client's message must be {"type": "send", "id", "battle", "seat", "text" or "data"}`
		return refusedMessage{"refused", api.Refusal{ID: send.ID, Status: http.StatusBadRequest, Reason: reason}}
	}
	receipt, refusal := m.visitor.Tell(m.socket.ctx, send.Battle, send.Send)
	if refusal != nil {
		return refusedMessage{"refused", *refusal}
	}
	return ackMessage{"ack", receipt}
}
