package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/cli/terminal"
)

const (
	// watchSilence is twice the longest that a server leaves a socket silent.
	watchSilence = 20 * time.Second
	// watchPatience is how long the server may be away.
	watchPatience = 2 * time.Minute
)

// Watch follows a battle to its result, and tells news of its deaths and of what the user's own bots print.
func (s Server) Watch(ctx context.Context, token string, news io.Writer) (*frame.Result, error) {
	w := watcher{server: s, watchToken: token, news: news}
	return w.follow(ctx)
}

// watcher follows a battle, and keeps its place in the frames when it has to reconnect.
type watcher struct {
	server     Server
	watchToken string
	news       io.Writer

	names []string
	next  int
	place int
	// trimmed says that the user has been told why the news has stopped.
	trimmed bool
	heard   time.Time
}

// noResult is an error that reconnecting cannot cure.
type noResult string

func (n noResult) Error() string { return terminal.Printable(string(n)) }

func (w *watcher) follow(ctx context.Context) (*frame.Result, error) {
	w.heard = time.Now()
	for {
		result, err := w.listen(ctx)
		if _, final := errors.AsType[noResult](err); final || err == nil {
			return result, err
		}
		away := time.Since(w.heard)
		if away > watchPatience {
			return nil, fmt.Errorf("lost %s: %s", w.server.Origin, terminal.Printable(err.Error()))
		}
		select {
		case <-time.After(min(250*time.Millisecond+away/2, 5*time.Second)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// listen reads one socket to its end.
func (w *watcher) listen(ctx context.Context) (*frame.Result, error) {
	address := fmt.Sprintf(
		"ws%s/ws/watch/%s?from=%d",
		strings.TrimPrefix(w.server.Origin, "http"),
		url.PathEscape(w.watchToken),
		w.next,
	)
	//nolint:bodyclose // The dialer has read it.
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, address, w.server.header())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	conn.SetReadLimit(maxAnswerBytes)
	for {
		var message struct {
			Type, Reason string
			Battle       frame.Battle
			Frames       []frame.Frame
			Result       frame.Result
		}
		_ = conn.SetReadDeadline(time.Now().Add(watchSilence))
		err := conn.ReadJSON(&message)
		closed, ok := errors.AsType[*websocket.CloseError](err)
		if ok && closed.Code >= frame.CloseBadRequest {
			return nil, noResult(closed.Text)
		} else if err != nil {
			return nil, err
		}
		w.heard = time.Now()
		switch message.Type {
		case "battle":
			w.describe(message.Battle)
		case "frames":
			for i := range message.Frames {
				w.narrate(&message.Frames[i])
			}
		case "trimmed":
			w.noteTrimmed()
		case "result":
			return &message.Result, nil
		case "failed":
			return nil, noResult(message.Reason)
		}
	}
}

func (w *watcher) noteTrimmed() {
	if !w.trimmed {
		fmt.Fprintln(w.news, "This battle is too large for the server to keep live. The rest follows when it ends.")
	}
	w.trimmed = true
}

// sidesOf names a battle's bots, with teammates together.
func sidesOf(seats []frame.Seat) string {
	var sides []string
	sideOfTeam := map[int]int{}
	for _, seat := range seats {
		side, isKnown := sideOfTeam[seat.Team]
		if isKnown && seat.Team != 0 {
			sides[side] += " and " + seat.Name
			continue
		}
		sideOfTeam[seat.Team] = len(sides)
		sides = append(sides, seat.Name)
	}
	return strings.Join(sides, " against ")
}

func (w *watcher) describe(b frame.Battle) {
	if w.names == nil {
		for _, seat := range b.Seats {
			w.names = append(w.names, seat.Name)
		}
		fmt.Fprintf(
			w.news,
			"%s, %s\n",
			terminal.Printable(sidesOf(b.Seats)),
			terminal.Counted(b.Rounds, "round"),
		)
	}
	if b.State == "queued" && b.Place != w.place {
		fmt.Fprintf(w.news, "number %d in the queue\n", b.Place)
	}
	w.place = b.Place
}

func (w *watcher) narrate(f *frame.Frame) {
	w.next = f.Seq + 1
	unknown := func(seat int) bool { return seat < 0 || seat >= len(w.names) }
	f.Private = slices.DeleteFunc(f.Private, func(p frame.Private) bool { return unknown(p.Seat) })
	terminal.PrintLogs(w.news, f, w.names)
	for _, impact := range f.Impacts {
		if impact.Type == "death" && !unknown(impact.Seat) {
			fmt.Fprintf(
				w.news,
				"round %d tick %d: %s is destroyed\n",
				f.Round+1,
				f.Tick,
				terminal.Printable(w.names[impact.Seat]),
			)
		}
	}
}
