// Package dev is the server behind gunheat dev. It plays a battle again whenever a bot is saved, and shows
// the latest run in a browser.
package dev

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/terminal"
)

// Config describes the battle to play, and where to show it.
type Config struct {
	Runner *local.Runner
	// Bots has the argument that names each seat's bot. The first is the one being edited.
	Bots   []string
	Recipe recipe.Recipe
	// Port is on 127.0.0.1. 0 takes a free one.
	Port        int
	OpenBrowser bool
	// Out gets the address and each run's result, and Err the diagnostics.
	Out, Err io.Writer
}

// Serve serves the page, and plays the battle again after each change, until ctx ends.
func Serve(ctx context.Context, config Config) error {
	web, err := assets.Web(ctx, config.Err)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", config.Port))
	if err != nil {
		return err
	}
	loop := &devLoop{Config: config, page: newDevPage(config.Bots[0])}
	server := &http.Server{Handler: loop.page.routes(web), ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(listener)) }()

	address := "http://" + listener.Addr().String()
	fmt.Fprintf(config.Out, "gunheat dev is at %s\n", address)
	fmt.Fprintf(config.Out, "Save %s to run it again. Ctrl-C ends this.\n", terminal.Printable(config.Bots[0]))
	if config.OpenBrowser {
		openBrowser(address)
	}
	for ctx.Err() == nil {
		loop.runUntilChanged(ctx)
	}
	if _, failed := errors.AsType[*net.OpError](context.Cause(ctx)); failed {
		return context.Cause(ctx)
	}
	return nil
}

// openBrowser ignores failures, since the address has been printed too.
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
