package store_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func (c cup) bracket() store.Bracket {
	return must(c.s.Bracket(c.t.Context(), c.stored(), len(c.roster())))
}

func (c cup) heldMatches() (held []league.Slot) {
	for slot, fixture := range c.bracket().Fixtures {
		if fixture.Held() {
			held = append(held, slot)
		}
	}
	return held
}

func (o owner) mailOfType(kind string) []store.Message {
	all := must(o.s.Messages(o.t.Context(), o.ID, 0, 100))
	return slices.DeleteFunc(all, func(m store.Message) bool { return m.Type != kind })
}

// The stand-in for a worker fails every battle of a glutton's for want of CPU time.
func TestAMatchThatTheServerCannotPlayIsTriedAgainAndThenHeld(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		c.joinBuilt("a", "bb", "ccc", "glutton")
		must(0, s.StartTournament(ctx, c.id))
		played := c.playOut()
		held, good := c.heldMatches(), c.bracket().Outcomes
		if len(played) != 1+league.MaxFailures || len(held) != 1 || len(good) != 1 || !c.stored().Held {
			t.Fatalf("after %d battles %v are held, and the outcomes are %v", len(played), held, good)
		}
		mail := c.mailOfType("tournament")
		if len(mail) != 1 || mail[0].State != "held" ||
			mail[0].Reason != "out of time" {
			t.Errorf("the organiser heard %+v", mail)
		}

		other := league.Slot{Number: 1 - held[0].Number}
		if s.RetryMatch(ctx, c.id, other) == nil {
			t.Error("a decided match was retried")
		}
		must(0, s.RetryMatch(ctx, c.id, held[0]))
		again := c.advance()
		if len(again) != 1 || again[0].Recipe.Seed != played[len(played)-1].Recipe.Seed || !again[0].Record {
			t.Fatalf("the retry is %+v", again)
		}
		// This time the server manages it, and the glutton loses on the field.
		for i, seat := range again[0].Recipe.Seats {
			if seat.Name == "glutton" {
				again[0].Recipe.Seats[i].Name = ""
			}
		}
		finishTwice(t, s, again, firstSeason)
		c.playOut()
		if _, lines := c.table(); c.bracket().Outcomes[other] != good[other] ||
			lines[3].Forfeits+lines[2].Forfeits > 0 {
			t.Errorf("the table is %+v", lines)
		}
	})
}

func TestWithdrawingAnEntrantReleasesItsHeldMatches(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.RoundRobin)
		c.joinBuilt("a", "bb", "glutton")
		must(0, s.StartTournament(ctx, c.id))
		c.playOut()
		if held := c.heldMatches(); len(held) != 2 {
			t.Fatalf("%v are held", held)
		}
		must(0, s.Withdraw(ctx, c.id, c.entrant("glutton").ID))
		c.playOut()
		if names, lines := c.table(); names[2] != "glutton" || lines[2].Forfeits != 2 || len(c.heldMatches()) > 0 {
			t.Errorf("%v: %+v", names, lines)
		}
	})
}

func TestABuildThatTheServerFailedForfeitsNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		c.joinBuilt("a")
		unlucky, first := c.join("unlucky")
		unlucky.build(first, true)
		second := unlucky.upload("bot", "better")
		must(0, s.StartTournament(ctx, c.id))
		for _, failure := range [league.MaxFailures]job.Outcome{
			{Failure: "3 workers died"}, {Built: &job.Built{Unavailable: true}}, {Failure: "no worker has the compiler"},
		} {
			build := job.Job{Lane: job.BuildLane(second.Language), ID: second.ID}
			must(s.Finish(ctx, job.Lease{Job: build}, failure))
			if battles := c.advance(); len(battles) > 0 {
				t.Fatal("it played without the version that was chosen")
			}
		}
		if e := c.entrant("unlucky"); !c.stored().Held || e.Fighter.Build != league.Unbuilt || e.Absence != "" {
			t.Fatalf("the tournament is %+v, and the entrant %+v", c.stored(), e)
		}

		must(0, s.RetryTournament(ctx, c.id))
		unlucky.build(second, true)
		c.playOut()
		if names, _ := c.table(); names[0] != "unlucky" || c.entrant("unlucky").Fighter.Number != 2 {
			t.Errorf("%v: %+v", names, c.entrant("unlucky"))
		}
	})
}

func TestPracticeCountsOnlyWhenItsBotIsEntered(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		student := newOwner(t, s)
		practise := func(code string) {
			upload := source.Upload{FileName: "bot.js", Content: []byte(code)}
			v, _, err := s.AddVersion(ctx, student.ID, "bot", upload, store.AsPractice())
			student.build(must(v, err), true)
		}
		practise("first")
		must(0, s.JoinTournament(ctx, c.id, student.ID, "student", must(s.Bot(ctx, student.Name, "bot")).ID))
		practise("an experiment")
		if e := c.entrant("student"); e.Fighter.Number != 1 || e.Latest.Number != 1 {
			t.Errorf("the entrant is %+v", e)
		}
	})
}

func TestAnEntrantWithNoBotIsRemindedOnMakingOneAndOnTheLastDay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, c := t.Context(), newCup(t, s, league.Knockout)
		must(0, s.ChangeTournament(ctx, c.id, func(t *store.Tournament) { t.Deadline = s.Now().Add(72 * time.Hour) }))
		ready, _ := c.join("ready")
		student := newOwner(t, s)
		must(0, s.JoinTournament(ctx, c.id, student.ID, "student", ""))
		expect := func(when string, want int) {
			twice(t, func() error { return s.RemindEntrants(ctx) })
			if mail := student.mailOfType("reminder"); len(mail) != want || len(ready.mailOfType("reminder")) > 0 {
				t.Errorf("%s they have %+v", when, mail)
			}
		}
		expect("at first", 0)
		student.upload("bot", "code")
		expect("with a bot", 1)
		s.AdvanceClock(49 * time.Hour)
		expect("on the last day", 2)
		expect("later that day", 2)
	})
}

func TestAMatchFromTheFirstReleaseKeepsItsResultAndGainsItsFaults(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		s := storetest.Open(t, databaseURL)
		c := newCup(t, s, league.Knockout)
		c.joinBuilt("a", "crasher")
		must(0, s.StartTournament(t.Context(), c.id))
		c.playOut()
		_, want := c.table()

		now := c.bracket().Outcomes[league.Slot{}]
		old := must(json.Marshal(map[string]any{"scores": now.Scores, "firsts": now.Firsts, "forfeits": now.Forfeits}))
		storetest.OpenRaw(t, databaseURL).MustExec(`UPDATE tournament_matches SET outcome = $1`, string(old))
		if _, got := c.table(); !slices.Equal(got, want) || got[0].Faults != 1 {
			t.Errorf("the table was %+v, and is %+v", want, got)
		}
	})
}
