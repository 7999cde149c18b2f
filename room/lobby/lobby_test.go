package lobby_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
)

// table is a room whose users' ids are their names. The first is the host.
type table struct {
	*lobby.Lobby
	t *testing.T
}

func newTable(t *testing.T, names ...string) table {
	l := table{lobby.New(room.Defaults("a room"), names[0], names[0], time.Unix(0, 0)), t}
	for _, name := range names {
		l.check(l.connect(name))
	}
	return l
}

func (l table) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l table) connect(name string) error {
	_, err := l.Connect(name, name)
	return err
}

func (l table) do(name string, requests ...room.Request) {
	l.t.Helper()
	for _, request := range requests {
		l.check(l.Apply(l.User(name), request))
	}
}

func (l table) refuses(err error, words string) {
	l.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		l.t.Errorf("got %v, want a refusal with %q", err, words)
	}
}

// pass lets time go by, during which only some members are heard from.
func (l table) pass(d time.Duration, heard ...string) {
	l.Now = l.Now.Add(d)
	for _, name := range heard {
		l.Hear(l.User(name), true, 0)
	}
	l.Tidy()
}

func (l table) lineUp() (*lobby.Match, error) { return l.LineUp(l.User("ada")) }

func (l table) start() {
	l.t.Helper()
	host := l.User(l.Listing().Host)
	match, err := l.LineUp(host)
	l.check(err)
	l.check(l.Begin(host, match, l.Lobby))
}

var ready, sit = room.Request{Type: "ready", Ready: true}, room.Request{Type: "sit"}

func TestTheHostKeepsTheRoleThroughAReloadButNotThroughAnAbsence(t *testing.T) {
	l := newTable(t, "ada", "gone", "cy")
	l.Hear(l.User("gone"), false, 0)
	l.Hear(l.User("ada"), false, 0)
	if l.pass(20*time.Second, "cy"); l.Listing().Host != "ada" {
		t.Errorf("after 20 s the host is %s", l.Listing().Host)
	}
	l.pass(time.Second, "cy")
	if l.check(l.connect("ada")); l.Listing().Host != "cy" {
		t.Errorf("after 21 s the host is %s", l.Listing().Host)
	}
}

func TestAnAbsentMemberLosesTheirPlaceButNotDuringTheirBattle(t *testing.T) {
	l := newTable(t, "ada", "bo")
	l.do("bo", ready)
	l.start()
	l.check(l.connect("late"))
	// An outage of the database costs nobody their place.
	if l.pass(time.Hour, "ada"); len(l.Members) != 3 || l.User("bo").Connected {
		t.Fatalf("the members are %+v", l.Members)
	}
	if l.pass(3*time.Minute, "ada"); l.User("late") != nil || l.User("bo") == nil {
		t.Fatalf("during the battle the members are %+v", l.Members)
	}
	l.End(nil, "")
	if l.pass(0); len(l.Members) != 1 || len(l.Seats) != 1 {
		t.Errorf("after it the members are %+v, and the seats %+v", l.Members, l.Seats)
	}
}

func TestADriverWhoLeavesGetsTheirTankBack(t *testing.T) {
	l := newTable(t, "ada", "bo")
	l.do("bo", ready)
	l.start()
	l.Settings.Approval = true
	l.do("bo", room.Request{Type: "leave"})
	if l.check(l.connect("late")); l.Drives(l.User("late")) {
		t.Error("a newcomer got the tank")
	}
	if l.check(l.connect("bo")); !l.Drives(l.User("bo")) || l.User("bo").Admission != room.Admitted {
		t.Errorf("they are back as %+v, and the tanks are %+v", l.User("bo"), l.Match.Seats)
	}
	l.do("bo", room.Request{Type: "leave"})
	l.End(nil, "")
	if l.check(l.connect("bo")); l.User("bo").Admission != room.Waiting {
		t.Errorf("after the battle they are back as %+v", l.User("bo"))
	}
}

func TestAPauseEndsByItself(t *testing.T) {
	l := newTable(t, "ada")
	l.do("ada", sit)
	l.start()
	l.do("ada", room.Request{Type: "pause"})
	l.pass(4*time.Minute, "ada")
	before := l.Paused()
	if l.pass(time.Minute, "ada"); !before || l.Paused() {
		t.Errorf("paused after 4 minutes: %v, after 5: %v", before, l.Paused())
	}
}

func TestAStartNeedsTwoSidesAndEveryDriverReady(t *testing.T) {
	l := newTable(t, "ada")
	try := func() error { _, err := l.lineUp(); return err }
	l.refuses(try(), "two seats")
	l.check(l.connect("bo"))
	l.refuses(try(), "bo is not ready")
	l.do("bo", ready)
	l.do("ada", room.Request{Type: "settings", Settings: room.SetupChanges{Fog: new(true)}})
	l.refuses(try(), "bo is not ready")
	l.do("bo", ready, room.Request{Type: "team", Seat: 2, Team: 3})
	l.do("ada", room.Request{Type: "team", Seat: 1, Team: 3})
	l.refuses(try(), "two sides")
	l.do("bo", sit)
	l.refuses(try(), "share a screen")
	l.refuses(l.Apply(l.User("bo"), sit), "2 drivers")
	l.refuses(l.Apply(l.User("bo"), room.Request{Type: "stand", Seat: 1}), "only the host")
	l.Hear(l.User("bo"), false, 0)
	l.refuses(try(), "bo is not connected")
}

func TestAStartIsRefusedIfTheRoomChangedWhileItWasPlanned(t *testing.T) {
	earlier, l := newTable(t, "ada"), newTable(t, "ada")
	earlier.do("ada", sit)
	l.do("ada", room.Request{Type: "addBot", Bot: "sample/duck"})
	match, err := earlier.lineUp()
	l.check(err)
	l.refuses(l.Begin(l.User("ada"), match, earlier.Lobby), "changed")
}

func TestRandomTeamsAreEvenAndKeepOneScreenTogetherInFog(t *testing.T) {
	l := newTable(t, "ada")
	l.do("ada", sit, room.Request{Type: "settings", Settings: room.SetupChanges{Fog: new(true), RandomTeams: new(2)}})
	l.do("ada", slices.Repeat([]room.Request{{Type: "addBot", Bot: "sample/duck"}}, 4)...)
	deals := map[string]bool{}
	for range 100 {
		match, err := l.lineUp()
		if l.check(err); match.Seats[2].Team != 1 || match.Seats[3].Team != 2 {
			t.Fatalf("dealt %+v", match.Seats)
		}
		deals[fmt.Sprint(match.Seats)] = true
	}
	if len(deals) < 2 {
		t.Error("every deal was the same")
	}
}

func TestARoomHasLimitsOnSeatsMembersAndThoseAtTheDoor(t *testing.T) {
	for approval, newcomers := range map[bool]int{false: room.MaxMembers - 1, true: room.MaxMembers / 2} {
		l := newTable(t, "ada")
		l.Settings.Approval = approval
		for i := range newcomers {
			l.check(l.connect(fmt.Sprint(i)))
		}
		if full := l.connect("one more"); !refusal.Is(full, refusal.RoomFull) {
			t.Errorf("one more got %+v", full)
		}
		l.do("ada", room.Request{Type: "settings", Settings: room.SetupChanges{Approval: new(false)}})
		l.refuses(l.Apply(l.User("ada"), sit), "all 16 seats")
	}
}

func TestAStoredLobbyStaysReadable(t *testing.T) {
	const stored = `{"settings":{"name":"a room","listed":true,"approval":true,"sync":"lockstep","pace":20,"delay":4,"fog":true,"randomTeams":2,` +
		`"rounds":3,"width":800,"height":600,"countdown":3,"logStates":true},"host":1,"members":[{"id":1,"name":"ada","admission":"admitted",` +
		`"ready":true,"connected":true,"ping":9,"userId":"u","socket":2,"seenAt":"2026-01-01T00:00:00Z"}],` +
		`"seats":[{"id":1,"name":"ada","team":1,"member":1}],"barred":[{"userId":"v","kicked":true}],"match":{"battleId":"b","number":1,` +
		`"seats":[{"id":2,"name":"duck","team":0,"bot":"sample/duck"}],"pausedUntil":"2026-01-01T00:05:00Z","over":true},` +
		`"lastMember":2,"lastSeat":2,"lastSocket":2,"lastLine":4}`
	l := table{new(lobby.Lobby), t}
	l.check(json.Unmarshal([]byte(stored), l.Lobby))
	if again, err := json.Marshal(l.Lobby); string(again) != stored {
		t.Errorf("written again it is %s, %v", again, err)
	}
}
