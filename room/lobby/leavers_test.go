package lobby_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/room"
)

var (
	leave   = room.Request{Type: "leave"}
	addDuck = room.Request{Type: "addBot", Bot: "sample/duck"}
)

func TestARoomWaitsForItsLastDriverUntilTheBattleEnds(t *testing.T) {
	l := newTable(t, "ada")
	l.do("ada", addDuck)
	l.start()
	l.do("ada", leave)
	l.pass(10 * time.Minute)
	if l.Closed {
		t.Fatal("the room closed during the battle")
	}
	l.check(l.connect("ada"))
	if !l.Drives(l.User("ada")) || l.Listing().Host != "ada" {
		t.Errorf("they are back as %+v, and the host is %q", l.User("ada"), l.Listing().Host)
	}
	l.do("ada", leave)
	l.End(nil, "")
	if !l.Closed {
		t.Error("the empty room outlasted its battle")
	}
}

func TestANewcomerToAnAbandonedBattleBecomesTheHost(t *testing.T) {
	l := newTable(t, "ada")
	l.do("ada", addDuck)
	l.start()
	l.do("ada", leave)
	l.check(l.connect("bo"))
	l.check(l.connect("ada"))
	l.End(nil, "")
	if l.Closed || l.Listing().Host != "bo" {
		t.Errorf("closed: %v, and the host is %q", l.Closed, l.Listing().Host)
	}
}

func TestADriverWhoLeftComesBackWithTheirNicknameSeatsAndTeam(t *testing.T) {
	l := newTable(t, "ada", "bo")
	nickname := room.Request{Type: "nickname", Text: "Bobo"}
	l.do("bo", nickname, room.Request{Type: "team", Seat: 2, Team: 3}, room.Request{Type: "sit", Team: 3}, ready)
	l.do("ada", addDuck)
	before := slices.Clone(l.Seats)
	l.start()
	l.do("bo", leave)
	l.refuses(l.Apply(l.User("ada"), nickname), "already")
	l.check(l.connect("bo"))
	if l.User("bo").Name != "~Bobo" || !slices.Equal(l.Seats, before) {
		t.Errorf("they are back as %s, and the seats are %+v", l.User("bo").Name, l.Seats)
	}
}

func TestADriverWhoLeftMaySignInOrDeleteTheirAccountMeanwhile(t *testing.T) {
	l := newTable(t, "ada", "guest", "cy")
	l.do("guest", ready)
	l.do("cy", ready)
	l.start()
	l.do("guest", leave)
	l.do("cy", leave)
	l.Transfer("guest", "bo")
	l.check(l.connect("bo"))
	if !l.Drives(l.User("bo")) {
		t.Error("the account did not get the guest's tank")
	}
	l.Erase("cy")
	if name := l.Match.Seats[2].Name; name != "deleted-user" {
		t.Errorf("the deleted user's tank is called %s", name)
	}
}
