//go:build linux

package noisy_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/test/e2e"
)

const malformedBatches = "malformed batches"

var noises = []struct {
	name string
	make func(context.Context, *noise)
}{
	{"slow melees", reserveMemory},
	{"swelling sources", readSwellingSource},
	{malformedBatches, sendMalformedBatches},
	{"endless loops", playEndlessLoops},
	{"chatty bots", floodMailbox},
	{"floods of frames", floodFrames},
	{"long histories", readHistories},
	{"deletions", deleteHoarder},
	{"abandoned seeks", abandonSeeks},
}

func (n *noise) melee(bot string, seats, rounds int) e2e.JSON {
	return e2e.JSON{
		"bots":   slices.Repeat([]string{bot}, seats),
		"rounds": rounds,
		"seed":   n.seed,
		"width":  2000,
		"height": 2000,
	}
}

// reserveMemory asks for battles that would last for months, in sizes that fill whatever memory is left.
func reserveMemory(ctx context.Context, n *noise) {
	for _, seats := range []int{59, 29, 14, 7, 3, 2, 2, 2} {
		for _, guest := range n.guests {
			battle := n.melee("sample/walls", seats, 10_000)
			battle["pace"] = 1
			n.send(ctx, guest, http.MethodPost, "/battles", battle)
		}
	}
}

func readSwellingSource(ctx context.Context, n *noise) {
	n.repeat(ctx, 20, func(*e2e.Client) {
		n.send(ctx, n.visitor, http.MethodGet, "/bots/"+n.swelling+"/files", nil)
	})
}

func sendMalformedBatches(ctx context.Context, n *noise) {
	batch := `{"battles": [` + strings.Repeat("{},", (4<<20)/3-10) + `{}]}`
	n.repeat(ctx, 8, func(guest *e2e.Client) {
		n.send(ctx, guest, http.MethodPost, "/batches", batch)
	})
}

// playEndlessLoops also asks for smaller battles, which a worker may have room for.
func playEndlessLoops(ctx context.Context, n *noise) {
	for _, seats := range []int{100, 20, 5} {
		for _, guest := range n.guests[:2] {
			battle := n.melee(n.endless, seats, 100)
			battle["pace"] = 0
			battle["fuelPerTick"] = 20_000_000
			n.send(ctx, guest, http.MethodPost, "/battles", battle)
		}
	}
}

func floodMailbox(ctx context.Context, n *noise) {
	for _, seats := range []int{100, 20, 5} {
		battles := slices.Repeat([]e2e.JSON{n.melee(n.chatty, seats, 1)}, 50)
		n.send(ctx, n.guests[2], http.MethodPost, "/batches", e2e.JSON{"battles": battles})
	}
}

func floodFrames(ctx context.Context, n *noise) {
	for _, seats := range []int{100, 20, 5} {
		battle := n.melee("sample/duck", seats, 10_000)
		battle["pace"] = 0
		n.send(ctx, n.guests[3], http.MethodPost, "/battles", battle)
	}
}

func readHistories(ctx context.Context, n *noise) {
	n.repeat(ctx, 40, func(guest *e2e.Client) {
		n.send(ctx, guest, http.MethodGet, "/bots/sample/walls/battles", nil)
	})
}

func deleteHoarder(ctx context.Context, n *noise) {
	n.send(ctx, n.hoarder, http.MethodDelete, "/me", e2e.JSON{})
}

// abandonSeeks asks for the end of a long battle, and leaves before it can come.
func abandonSeeks(ctx context.Context, n *noise) {
	host := strings.TrimPrefix(n.visitor.URL, "http")
	address := fmt.Sprintf("ws%s/ws/watch/%s?from=%d", host, n.long.WatchToken, n.longTicks-1)
	n.repeat(ctx, 20, func(*e2e.Client) {
		conn, response, err := websocket.DefaultDialer.DialContext(ctx, address, n.visitor.Header)
		if response != nil {
			_ = response.Body.Close()
			n.count(response.StatusCode)
		}
		if err == nil {
			pause(ctx, time.Second)
			_ = conn.Close()
		}
	})
}
