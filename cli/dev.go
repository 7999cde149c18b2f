package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle/recipe"
)

type devCommand struct {
	Bot       string   `arg:"" help:"The source file or folder that you are editing."`
	Against   []string `sep:"none" default:"sample/spinner" placeholder:"BOT" help:"An opponent (default sample/spinner). Repeat it for a melee."`
	settings  `embed:""`
	trustFlag `embed:""`

	Port int  `placeholder:"N" help:"The port on 127.0.0.1 (default: a free one)."`
	Open bool `negatable:"" default:"true" help:"Open the page in your browser."`
}

func (*devCommand) Help() string {
	return `Every run has the same seed, so what changes on the field is your edit's doing. The page can draw a new one.

Example:

  gunheat dev mybot.js --against sample/walls --rounds 3`
}

func (d *devCommand) Run(ctx context.Context, c console) error {
	w := &workshop{arguments: slices.Concat([]string{d.Bot}, d.Against), console: c}
	var err error
	w.arena, err = openArena(c, ownBots{d.Bot}, d.Trust)
	if err != nil {
		return err
	}
	defer w.arena.Close()
	var seats []recipe.Seat
	for _, argument := range w.arguments {
		upload, err := openBot(argument)
		if err != nil {
			return err
		}
		if err := w.arena.admit(argument, upload); err != nil {
			return err
		}
		seats = append(seats, recipe.Seat{Name: botName(argument)})
	}
	w.recipe = d.recipeFor(seats)
	if err := w.recipe.Validate(); err != nil {
		return err
	}
	web, err := assets.Web(ctx, c.err)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", d.Port))
	if err != nil {
		return err
	}
	w.page = newDevPage(d.Bot)
	server := &http.Server{Handler: w.page.routes(web), ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(listener)) }()

	address := "http://" + listener.Addr().String()
	fmt.Fprintf(c.out, "gunheat dev is at %s\nSave %s to run it again. Ctrl-C ends this.\n", address, printable(d.Bot))
	if d.Open {
		openBrowser(address)
	}
	for ctx.Err() == nil {
		w.runUntilChanged(ctx)
	}
	if _, failed := errors.AsType[*net.OpError](context.Cause(ctx)); failed {
		return context.Cause(ctx)
	}
	return nil
}

// openBrowser does its best: the address has been printed.
func openBrowser(address string) {
	opener, known := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if !known {
		// With no desktop, xdg-open would start a text browser.
		if os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
			return
		}
		opener = []string{"xdg-open"}
	}
	// The browser must outlive this command.
	browser := exec.CommandContext(context.Background(), opener[0], append(opener[1:], address)...)
	go func() { _ = browser.Run() }()
}
