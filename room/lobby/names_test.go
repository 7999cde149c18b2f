package lobby_test

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
)

func nickname(text string) room.Request { return room.Request{Type: "nickname", Text: text} }

func (l table) wantNames(want string) {
	l.t.Helper()
	names := []string{l.Settings.Name}
	for _, seat := range l.Seats {
		names = append(names, seat.Name)
	}
	if got := strings.Join(names, ", "); got != want {
		l.t.Errorf("the room and its seats are called %s, want %s", got, want)
	}
}

func TestANicknameIsMarkedAndOutlastsAReloadButNotSigningUp(t *testing.T) {
	l := newTable(t, "guest-1", "guest-2")
	l.Settings.Name = lobby.NameAfter("guest-1")
	l.do("guest-1", sit, nickname("Zo"), nickname(" ~Zoë\n戦車 "))
	l.check(l.connect("guest-1"))
	l.wantNames("~Zoë 戦車's room, ~Zoë 戦車, guest-2, ~Zoë 戦車 +1")

	for text, words := range map[string]string{
		"ZOË 戦車": "already", "Zoe\u0308 戦車\u200b": "already", "Zoë  戦車 +1": "already",
		"~": "1 to 24", "\u200b\u3164": "can be seen", strings.Repeat("x", 25): "1 to 24",
	} {
		l.refuses(l.Apply(l.User("guest-2"), nickname(text)), words)
	}

	_, err := l.Connect("guest-1", "ada")
	l.check(err)
	l.wantNames("ada's room, ada, guest-2, ada +1")
}

func TestSomeoneAtTheDoorCanSayWhoTheyAreButNotWriteInTheLog(t *testing.T) {
	l := newTable(t, "ada")
	l.Settings.Approval, l.Settings.Name = true, lobby.NameAfter("guest-2")
	l.check(l.connect("guest-2"))
	lines := len(l.Said)
	if l.do("guest-2", nickname("Bo")); l.User("guest-2").Name != "~Bo" || len(l.Said) != lines {
		t.Errorf("they are %+v, and the log has %+v", l.User("guest-2"), l.Said[lines:])
	}
	l.wantNames("guest-2's room, ada")
}

// Erasing a user deletes the lines that have their id, so no other line may name them.
func TestTheLineAboutAWinnerGoesWithTheirAccount(t *testing.T) {
	won := frame.Score{Total: 60}
	bots := []frame.BotResult{{Rank: 2}, {Rank: 1, Score: won}, {Rank: 3}}
	for name, c := range map[string]struct {
		bosTeam      int
		before       []room.Request
		teams        []frame.TeamResult
		text, userID string
	}{
		"a driver":     {text: "Battle 1 was won by bo", userID: "bo"},
		"one who left": {before: []room.Request{leave}, text: "Battle 1 was won by bo", userID: "bo"},
		"one against teams": {
			teams: []frame.TeamResult{{Rank: 2}, {Rank: 1, Seats: []int{1}, Score: won}, {Rank: 3}},
			text:  "Battle 1 was won by bo", userID: "bo",
		},
		"a team": {
			bosTeam: 2,
			teams:   []frame.TeamResult{{Rank: 2}, {Rank: 1, Seats: []int{1, 2}, Score: won}},
			text:    "Battle 1 was won by team B",
		},
	} {
		l := newTable(t, "ada", "bo", "cy")
		l.do("bo", ready, room.Request{Type: "team", Seat: 2, Team: c.bosTeam})
		l.do("cy", ready, room.Request{Type: "team", Seat: 3, Team: 2})
		l.start()
		l.do("bo", c.before...)
		l.End(&frame.Result{Bots: bots, Teams: c.teams}, "")
		if got := l.Said[len(l.Said)-1]; got.Text != c.text || got.UserID != c.userID {
			t.Errorf("%s: the line is %q, of the user %q", name, got.Text, got.UserID)
		}
	}
}
