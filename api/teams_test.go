package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// putTeam uploads a team's jar, which holds the robots mine.Boss and mine.Drone. Both crash at once.
func putTeam(t *testing.T, user *e2e.Client, name, members string) (bot api.Bot) {
	t.Helper()
	robot := func(declaration string) *fstest.MapFile {
		const body = ` { public void run() { throw new Error(getName()); } }`
		return &fstest.MapFile{Data: []byte("package mine; public class " + declaration + body)}
	}
	jar, err := source.Pack("", fstest.MapFS{
		"mine/Pack.team":  {Data: []byte("team.members=" + members)},
		"mine/Boss.java":  robot("Boss extends robocode.TeamRobot"),
		"mine/Drone.java": robot("Drone extends robocode.TeamRobot implements robocode.Droid"),
	})
	check(t, err)
	answer := user.Put(name, "mine.Pack_1.0.jar", string(jar.Content), true)
	answer.Decode(answer.Status, &bot)
	if strings.Contains(fmt.Sprint(bot.Version.Diagnostics), "cannot be built here") {
		t.Skip(bot.Version.Diagnostics)
	}
	return bot
}

func sidesOf(result frame.Result) string {
	var sides [][]int
	for _, team := range result.Teams {
		sides = append(sides, team.Seats)
	}
	return fmt.Sprint(sides)
}

func TestATeamsJarIsOneBotThatTakesSeveralSeats(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		user := account(t, e2e.InProcess(t, databaseURL), "coach")
		broken := putTeam(t, user, "pack", "mine.Boss,mine.Gone").Version
		if broken.State != store.Failed ||
			!strings.Contains(broken.Diagnostics[0].Message, "needs the robot mine.Gone") {
			t.Errorf("a team with a missing member gives %+v", broken)
		}
		pack := putTeam(t, user, "pack", "mine.Boss,mine.Drone,mine.Drone")
		if pack.Version.State != store.Ready || pack.Version.TeamSize != 3 {
			t.Fatalf("got %+v", pack.Version)
		}

		const opponent = "sample/walls"
		link := user.Play(e2e.JSON{"bots": []any{opponent, pack.ID}, "rounds": 1, "width": 400, "height": 400}, 0)
		result := user.Result(link.ID)
		if sidesOf(result) != "[[0] [1 2 3]]" || !strings.Contains(result.Bots[3].Faults[0].Message, "mine.Drone (2)") {
			t.Errorf("got %+v", result)
		}
		putTeam(t, user, "pack", "mine.Boss,mine.Drone")
		rematch := call[api.BattleLink](t, user, http.MethodPost, "/watch/"+link.WatchToken+"/rematch", nil)
		if got := sidesOf(user.Result(rematch.ID)); got != "[[0] [1 2]]" {
			t.Errorf("the rematch of a team that has shrunk has the sides %s", got)
		}

		settings := e2e.JSON{
			"new":        pack.ID,
			"old":        "sample/duck",
			"against":    []string{opponent},
			"maxBattles": 4,
			"rounds":     1,
		}
		path := "/comparisons/" + call[api.Comparison](t, user, http.MethodPost, "/comparisons", settings).ID
		e2e.Eventually(
			t,
			"the comparison ends",
			func() bool { return get[api.Comparison](t, user, path).State == store.Done },
		)
		if troubles := get[api.Comparison](
			t,
			user,
			path,
		).Troubles.New; troubles.Faults != 4 ||
			troubles.FirstFault == nil {
			t.Errorf("the team's troubles are %+v", troubles)
		}

		host := user.Join(user.OpenRoom(e2e.JSON{"countdown": 0}))
		host.Do(room.Request{Type: "addBot", Bot: pack.ID}, room.Request{Type: "addBot", Bot: opponent})
		if waiting := host.Room().Seats; waiting[1].TeamSize != 2 || waiting[2].TeamSize != 0 {
			t.Errorf("the lobby has the seats %+v", waiting)
		}
		host.Do(room.Request{Type: "start"})
		host.Until("the battle is on", func(s *e2e.Seen) bool { return s.Seq() > 0 })
		var seats []string
		for _, seat := range host.Room().Battle.Seats {
			seats = append(seats, fmt.Sprint(seat.Name, ":", seat.Team))
		}
		if got := strings.Join(seats, " "); got != "coach:0 pack (1):1 pack (2):1 walls:0" {
			t.Errorf("the room has the seats %s", got)
		}
	})
}

func TestATeamIsOneSideOfATournamentsMatch(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		putTeam(t, f.students["one"], "homework", "mine.Boss,mine.Drone")
		team := f.students["two"]
		putTeam(t, team, "homework", "mine.Boss,mine.Drone")
		putTeam(t, team, "homework", "mine.Boss,mine.Drone,mine.Drone")
		first, _ := f.schedule()
		want := map[string][2]int{"one": {2, 3}, "two": {3, 2}}[first.Name]
		m := f.finish()
		if m.Versions == nil || *m.Versions != want {
			t.Errorf("the match is %+v, with the versions %v", m, m.Versions)
		}

		f.stopWorker()
		call[any](t, f.teacher, http.MethodPost, f.path+"/rounds/0/rerun", nil)
		e2e.Eventually(t, "the match is scheduled again", func() bool { return f.match().WatchToken != "" })
		call[any](t, f.students[first.Name], http.MethodDelete, "/me/bots/homework", nil)
		f.local.Worker()
		m = f.finish()
		if m.Outcome.Forfeits != [2]bool{true, false} {
			t.Errorf("after a deletion the outcome is %+v", m.Outcome)
		}
	})
}
