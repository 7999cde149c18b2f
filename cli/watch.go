package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store"
)

const (
	// watchSilence is twice the longest that a server leaves a socket silent.
	watchSilence = 20 * time.Second
	// watchPatience is how long the server may be away.
	watchPatience = 2 * time.Minute
)

type watchCommand struct {
	Battle string      `arg:"" optional:"" help:"A watch link, a watch token or a battle's id. The default is your latest battle."`
	JSON   bool        `help:"Print the result as JSON."`
	Remote remoteFlags `embed:""`
}

func (*watchCommand) Help() string {
	return `Deaths, and what your own bots print, go to standard error as they happen. A broken connection is
taken up where it left off. The exit status is 1 if the battle ends without a result.

Examples:

  gunheat watch
  gunheat watch https://arena.example.org/watch/TOKEN --json`
}

func (w *watchCommand) Run(ctx context.Context, c console) error {
	server, token, err := w.find(ctx)
	if err != nil {
		return err
	}
	follower := watcher{server: server, token: token, news: c.err}
	result, err := follower.follow(ctx)
	if err != nil {
		return cmp.Or(interruption(ctx), err)
	}
	return printResult(c.out, *result, w.JSON)
}

// find returns the battle's server and watch token.
func (w *watchCommand) find(ctx context.Context) (server remote, token string, err error) {
	var origin string
	address, token, isLink := strings.Cut(strings.TrimSpace(w.Battle), "/watch/")
	if isLink {
		if origin, err = serverOrigin(address); err != nil {
			return server, "", err
		}
	}
	if server, err = w.Remote.open(origin); err != nil {
		return server, "", err
	}
	switch {
	case isLink:
		token = token[:strings.IndexAny(token+"/", "/?#")]
	case address == "":
		var mine api.BattleList
		if err := server.call(ctx, http.MethodGet, "/me/battles?limit=1", nil, &mine); err != nil || len(mine.Battles) == 0 {
			return server, "", cmp.Or(err, errors.New("you have started no battle: try gunheat push BOT --against sample/walls"))
		}
		token = mine.Battles[0].WatchToken
	default:
		// If it is not a battle's id it may be a watch token, which the call below checks.
		var status api.BattleStatus
		_ = server.call(ctx, http.MethodGet, "/battles/"+url.PathEscape(address), nil, &status)
		token = cmp.Or(status.WatchToken, address)
	}
	return server, token, server.call(ctx, http.MethodGet, "/watch/"+url.PathEscape(token), nil, &frame.Battle{})
}

// watcher follows a battle, and keeps its place in the frames when it has to reconnect.
type watcher struct {
	server remote
	token  string
	news   io.Writer

	names []string
	next  int
	place int
	heard time.Time
}

// noResult is an error that reconnecting cannot cure.
type noResult string

func (n noResult) Error() string { return printable(string(n)) }

func (w *watcher) follow(ctx context.Context) (*frame.Result, error) {
	w.heard = time.Now()
	for {
		result, err := w.listen(ctx)
		if _, final := errors.AsType[noResult](err); final || err == nil {
			return result, err
		}
		away := time.Since(w.heard)
		if away > watchPatience {
			return nil, fmt.Errorf("lost %s: %s", w.server.origin, printable(err.Error()))
		}
		if err := bus.Pause(ctx, min(250*time.Millisecond+away/2, 5*time.Second)); err != nil {
			return nil, err
		}
	}
}

// listen reads one socket to its end.
func (w *watcher) listen(ctx context.Context) (*frame.Result, error) {
	address := fmt.Sprintf("ws%s/ws/watch/%s?from=%d", strings.TrimPrefix(w.server.origin, "http"), url.PathEscape(w.token), w.next)
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, address, w.server.header()) //nolint:bodyclose // The dialer has read it.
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
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code >= frame.CloseBadRequest {
			return nil, noResult(closed.Text)
		} else if err != nil {
			return nil, err
		}
		switch w.heard = time.Now(); message.Type {
		case "battle":
			w.describe(message.Battle)
		case "frames":
			for i := range message.Frames {
				w.narrate(&message.Frames[i])
			}
		case "result":
			return &message.Result, nil
		case "failed":
			return nil, noResult(message.Reason)
		}
	}
}

func (w *watcher) describe(b frame.Battle) {
	if w.names == nil {
		for _, seat := range b.Seats {
			w.names = append(w.names, seat.Name)
		}
		fmt.Fprintf(w.news, "%s, %s\n", printable(strings.Join(w.names, " against ")), counted(b.Rounds, "round"))
	}
	if b.State == store.Queued && b.Place != w.place {
		fmt.Fprintf(w.news, "number %d in the queue\n", b.Place)
	}
	w.place = b.Place
}

func (w *watcher) narrate(f *frame.Frame) {
	w.next = f.Seq + 1
	unknown := func(seat int) bool { return seat < 0 || seat >= len(w.names) }
	f.Private = slices.DeleteFunc(f.Private, func(p frame.Private) bool { return unknown(p.Seat) })
	printLogs(w.news, f, w.names)
	for _, impact := range f.Impacts {
		if impact.Type == "death" && !unknown(impact.Seat) {
			fmt.Fprintf(w.news, "round %d tick %d: %s is destroyed\n", f.Round+1, f.Tick, printable(w.names[impact.Seat]))
		}
	}
}
