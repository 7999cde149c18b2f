package gateway

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	// mailPollTime bounds the wait for a message when the notice of it is lost.
	mailPollTime = 5 * time.Second
	mailPerWrite = 100
	// mailWriteBytes is the memory that one write can take: the longest list of messages, and its text.
	mailWriteBytes = 1536 << 10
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
	routes  *socketRoutes
	visitor *access.Visitor
	socket  *socket.Socket
	// after is the seq of the latest message sent, and told the state of the mailbox that went with it.
	after int64
	told  store.Mailbox
}

// serveMailbox serves /ws/me.
func (r *socketRoutes) serveMailbox(w http.ResponseWriter, request *http.Request) {
	r.sockets.Serve(w, request, func(visitor *access.Visitor) (socket.Session, error) {
		if visitor.ID == "" {
			return socket.Session{}, access.ErrSignedOut
		}
		after, err := socket.SeqParameter(request.URL.Query(), "after", 0)
		if err != nil {
			return socket.Session{}, err
		}
		incoming := make(chan []byte)
		run := func(opened *socket.Socket) error {
			m := &mailReader{routes: r, visitor: visitor, socket: opened, after: int64(after)}
			return m.follow(incoming)
		}
		return socket.Session{Run: run, Incoming: incoming}, nil
	})
}

func (m *mailReader) follow(incoming <-chan []byte) error {
	changed, stop, err := m.routes.bus.Listen(dispatch.MailboxTopic(m.visitor.ID))
	if err != nil {
		return err
	}
	defer stop()
	answers := make(chan any)
	m.routes.sockets.Go(func() { m.answerSends(incoming, answers) })
	poll := time.NewTicker(mailPollTime)
	defer poll.Stop()
	err = m.deliver()
	for err == nil {
		select {
		case answer := <-answers:
			err = m.socket.SendJSON(answer)
		case <-changed:
			err = m.deliver()
		case <-poll.C:
			err = m.deliver()
		case <-m.socket.Context().Done():
			err = socket.ErrGone
		}
	}
	return err
}

// deliver sends all that is new. It sends an empty list to begin with, when the read mark has
// moved, and to break a silence.
func (m *mailReader) deliver() error {
	for {
		more, err := m.deliverSome()
		if err != nil || !more {
			return err
		}
	}
}

func (m *mailReader) deliverSome() (more bool, err error) {
	ctx := m.socket.Context()
	gate := m.routes.gate
	memory, err := access.Await(ctx, gate.Pools.Answers, mailWriteBytes)
	if err != nil {
		return false, err
	}
	defer memory.Release()
	messages, err := gate.Store.Messages(ctx, m.visitor.ID, m.after, mailPerWrite)
	if err != nil {
		return false, err
	}
	mailbox, err := gate.Store.Mailbox(ctx, m.visitor.ID)
	// The token is checked after the reads, so that a revoked one gets nothing that was posted since.
	if err := cmp.Or(m.visitor.Check(ctx), err); err != nil {
		return false, err
	}
	unchanged := len(messages) == 0 && mailbox == m.told
	if unchanged && time.Since(m.socket.LastWrite()) < socket.KeepAlive {
		return false, nil
	}
	m.told = mailbox
	if len(messages) > 0 {
		m.after = messages[len(messages)-1].Seq
	}
	return len(messages) > 0, m.socket.SendJSON(mailMessage{"messages", messages, mailbox})
}

// answerSends takes one send at a time, so that a bot gets them in order.
func (m *mailReader) answerSends(incoming <-chan []byte, answers chan<- any) {
	gone := m.socket.Context().Done()
	for {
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
	refused := m.routes.gate.Explain(m.socket.Context(), err)
	return refusedMessage{
		Type:       "refused",
		ID:         send.ID,
		Status:     api.HTTPStatus(refused.Kind),
		Reason:     refused.Reason,
		RetryAfter: refused.RetrySeconds(),
	}
}

func (m *mailReader) sendToBot(send sendMessage) (access.Receipt, error) {
	gate := m.routes.gate
	b, err := gate.Battle(m.socket.Context(), m.visitor.Caller, send.Battle)
	if err != nil {
		return access.Receipt{}, err
	}
	return gate.SendOwnerMessage(m.socket.Context(), m.visitor.Caller, b, send.Send)
}
