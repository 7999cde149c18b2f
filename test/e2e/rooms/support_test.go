package rooms_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for ticks.
	_ = flag.Set("test.parallel", "6")
	e2e.Main(m)
}

// wreckBot crashes at once, so the first hit ends its round.
const wreckBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() { this.setBodyColor("#123456"); console.log("a bot's secret"); this.sendToOwner("hello"); this.doNothing(); throw new Error("a bot's secret"); }
}`

var (
	ready = room.Request{Type: "ready", Ready: true}
	start = room.Request{Type: "start"}
)

func addBot(id string) room.Request { return room.Request{Type: "addBot", Bot: id} }

// quick returns the settings of a room that loses no time.
func quick(more e2e.JSON) e2e.JSON {
	settings := e2e.JSON{"pace": 60, "countdown": 0, "rounds": 1, "width": 400, "height": 400}
	for name, value := range more {
		settings[name] = value
	}
	return settings
}

func holding(keys drive.Keys) e2e.Hands {
	return func(*e2e.Seen, int) drive.Input { return drive.Input{Keys: keys} }
}

// shootingAt aims at a seat that the driver can see.
func shootingAt(seat int) e2e.Hands {
	return func(s *e2e.Seen, _ int) drive.Input {
		target := s.Mirror.World().Tanks[seat]
		return drive.Input{Keys: drive.Aim | drive.Fire, X: uint16(target.X), Y: uint16(target.Y)}
	}
}

// untilHeld waits for a tick on which the server counted some keys for a seat.
func untilHeld(m *e2e.Member, seat int, keys drive.Keys) {
	m.Until("the keys count", func(s *e2e.Seen) bool {
		tick, played := s.Ticks[s.Seq()-1]
		return played && tick.Inputs[seat].Keys == keys
	})
}

// untilLater waits for some more ticks, and returns the seq from which it counted.
func untilLater(m *e2e.Member, ticks int) (from int) {
	m.Until("the battle is on", func(s *e2e.Seen) bool { from = s.Seq(); return from >= 0 })
	m.Until("the battle goes on", func(s *e2e.Seen) bool { return s.Seq() >= from+ticks })
	return from
}

func untilLine(m *e2e.Member, text string) {
	m.Until("a line says "+text, func(s *e2e.Seen) bool { return hasLine(s, text) })
}

func hasLine(s *e2e.Seen, text string) bool {
	return slices.ContainsFunc(s.Lines, func(l room.Line) bool { return strings.Contains(l.Text, text) })
}

func hasMessage(s *e2e.Seen, text string) bool {
	return slices.ContainsFunc(s.Messages, func(m []byte) bool { return strings.Contains(string(m), text) })
}

func endsWith(t *testing.T, m *e2e.Member, code int) *e2e.Seen {
	t.Helper()
	seen := m.End()
	if seen.Closed.Code != code || seen.Closed.Text == "" {
		t.Errorf("the socket ended with %v, want %d and a reason", seen.Closed, code)
	}
	return seen
}

func refused(t *testing.T, m *e2e.Member, request room.Request, words string) {
	t.Helper()
	if reason := m.Try(request); !strings.Contains(reason, words) {
		t.Errorf("%s was answered with %q, want a refusal with %q", request.Type, reason, words)
	}
}

// duel is a battle under way between a host in seat 0 and a friend, at another gateway, in seat 1.
type duel struct {
	local                *e2e.Local
	stopWorker           func()
	roomID               string
	hostUser, friendUser *e2e.Client
	host, friend         *e2e.Member
}

func newDuel(t *testing.T, settings e2e.JSON) *duel {
	return newDuelOn(t, storetest.SQLiteURL(t), settings)
}

func newDuelOn(t *testing.T, databaseURL string, settings e2e.JSON) *duel {
	d := &duel{local: e2e.NewLocal(t, databaseURL)}
	d.hostUser, d.friendUser, d.stopWorker = d.local.Gateway().Guest(), d.local.Gateway().Guest(), d.local.Worker()
	// However slow the machine, the battle outlasts the test.
	settings["rounds"], settings["width"], settings["height"] = 100, 5000, 5000
	d.roomID = d.hostUser.OpenRoom(quick(settings))
	d.host, d.friend = d.hostUser.Join(d.roomID).
		Drive(holding(drive.Left)),
		d.friendUser.Join(d.roomID).
			Drive(holding(drive.Right))
	d.friend.Do(ready)
	d.host.Do(start)
	untilHeld(d.host, 0, drive.Left)
	untilHeld(d.host, 1, drive.Right)
	return d
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
