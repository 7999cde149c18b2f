package cli

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/terminal"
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
	result, err := server.Watch(ctx, token, c.err)
	if err != nil {
		return cmp.Or(terminal.Interruption(ctx), err)
	}
	return terminal.PrintResult(c.out, *result, w.JSON)
}

// find returns the battle's server and watch token.
func (w *watchCommand) find(ctx context.Context) (server remote.Server, token string, err error) {
	var origin string
	address, token, isLink := strings.Cut(strings.TrimSpace(w.Battle), "/watch/")
	if isLink {
		origin, err = remote.ParseOrigin(address)
		if err != nil {
			return server, "", err
		}
	}
	server, err = remote.Open(w.Remote.Server, origin)
	if err != nil {
		return server, "", err
	}
	switch {
	case isLink:
		token = token[:strings.IndexAny(token+"/", "/?#")]
	case address == "":
		var mine api.BattleList
		err := server.Call(ctx, http.MethodGet, "/me/battles?limit=1", nil, &mine)
		if err != nil ||
			len(mine.Battles) == 0 {
			return server, "", cmp.Or(
				err,
				errors.New("you have started no battle: try gunheat push BOT --against sample/walls"),
			)
		}
		token = mine.Battles[0].WatchToken
	default:
		// If it is not a battle's id it may be a watch token, which the call below checks.
		var status api.BattleStatus
		_ = server.Call(ctx, http.MethodGet, "/battles/"+url.PathEscape(address), nil, &status)
		token = cmp.Or(status.WatchToken, address)
	}
	return server, token, server.Call(ctx, http.MethodGet, "/watch/"+url.PathEscape(token), nil, &frame.Battle{})
}
