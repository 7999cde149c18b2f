package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

var firstSeason = frame.Versions{Rules: 1, ABI: 1, Fuel: 1}

// offered stands in for the bus: it returns the battles that wait for a worker.
func offered(t testing.TB, s *store.Store) (battles []store.Battle) {
	ctx := t.Context()
	for _, line := range must(s.HeldQueues(ctx)) {
		must(s.Offer(ctx, line))
	}
	for _, j := range must(s.Outstanding(ctx, 0)) {
		if j.Lane == job.Batch {
			battles = append(battles, must(s.Battle(ctx, j.ID)))
		}
	}
	return battles
}

// pretend stands in for a worker. A bot's name says how it does: the longer, the stronger.
func pretend(b store.Battle, versions frame.Versions) job.Outcome {
	chance := rand.New(rand.NewPCG(uint64(b.Recipe.Seed), 0))
	result := frame.Result{Rounds: make([]frame.RoundResult, 1), Versions: versions}
	for i, seat := range b.Recipe.Seats {
		bot := frame.BotResult{
			Score: frame.Score{Total: float64(len(seat.Name)) + chance.Float64()/2, Survival: chance.Float64()},
		}
		switch seat.Name {
		case "crasher":
			bot.Faults = []frame.Fault{{Kind: frame.CrashFault, Message: "a secret"}}
		case "glutton":
			return job.Outcome{Failure: "out of time", HeaviestSeat: &i}
		case "giant":
			return job.Outcome{Failure: "no worker has enough memory"}
		}
		result.Bots = append(result.Bots, bot)
	}
	return job.Outcome{Played: &job.Played{Result: result}}
}

// finishTwice reports each battle from two workers at once.
func finishTwice(t testing.TB, s *store.Store, battles []store.Battle, versions frame.Versions) {
	var workers sync.WaitGroup
	for _, b := range slices.Concat(battles, battles) {
		workers.Go(func() {
			_, err := s.Finish(t.Context(), job.Lease{Job: b.Job()}, pretend(b, versions))
			if err != nil &&
				!errors.Is(err, store.ErrNotFound) {
				t.Error(err)
			}
		})
	}
	workers.Wait()
}

// twice does what two gateways would, at the same moment.
func twice(t testing.TB, step func() error) {
	var gateways sync.WaitGroup
	for range 2 {
		gateways.Go(func() {
			if err := step(); err != nil {
				t.Error(err)
			}
		})
	}
	gateways.Wait()
}

type rumble struct {
	league.Ladder
	s        *store.Store
	t        testing.TB
	versions frame.Versions
}

func newRumble(t testing.TB, s *store.Store, ladder string) rumble {
	return rumble{must(s.FindLadder(t.Context(), ladder)), s, t, firstSeason}
}

func (r rumble) enter(name string) owner {
	o := newOwner(r.t, r.s)
	o.build(o.upload(name, "code"), true)
	must(0, r.s.EnterLadder(r.t.Context(), r.Name, o.ID, name, []string{must(r.s.Bot(r.t.Context(), o.Name, name)).ID}))
	return o
}

func (r rumble) plan() []store.Battle {
	season := league.Season(r.versions)
	twice(r.t, func() error {
		err := errors.Join(r.s.SyncLadders(r.t.Context(), season), r.s.SyncHouse(r.t.Context(), season))
		_, planErr := r.s.PlanLadders(r.t.Context(), store.LadderPlan{Season: season, Margin: 7, Battles: 4})
		return errors.Join(err, planErr)
	})
	return offered(r.t, r.s)
}

// settle plays until the ladder asks for no more, and then checks its table against the results.
func (r rumble) settle() (table []store.Entry) {
	for battles := r.plan(); len(battles) > 0; battles = r.plan() {
		finishTwice(r.t, r.s, battles, r.versions)
	}
	table = must(r.s.Ladder(r.t.Context(), r.Name))
	for _, entry := range table {
		rebuilt := r.rebuild(entry, table)
		if entry.Record != rebuilt ||
			!entry.Form.Held() && !r.Settled(entry.Record, entry.Opponents-entry.HeldOpponents, 7) {
			r.t.Errorf("%s has %+v, and its results give %+v", entry.Name, entry.Record, rebuilt)
		}
	}
	return table
}

func (r rumble) rebuild(entry store.Entry, table []store.Entry) (record league.Record) {
	pairings := map[int64]league.Pairing{}
	for _, b := range must(r.s.LadderBattles(r.t.Context(), entry.ID, 0, store.Page{Limit: 1000})) {
		sides := league.Sides(b.Result)
		own := slices.IndexFunc(b.Sides, func(s store.LadderSide) bool { return s.Entry == entry.ID })
		for i, side := range b.Sides {
			if p := pairings[side.Entry]; i != own && b.Result.Versions == r.versions {
				p.Add(sides[own], sides[i])
				pairings[side.Entry] = p
			}
		}
	}
	for _, opponent := range table {
		record.Include(pairings[opponent.ID])
	}
	return record
}

func TestALadderEqualsARebuildFromItsResultsWhoeverComesAndGoes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for _, ladder := range must(s.Ladders(t.Context()))[:2] {
			r := rumble{ladder, s, t, firstSeason}
			var owners []owner
			for i := range 6 {
				owners = append(owners, r.enter(strings.Repeat("x", 1<<i)))
			}
			if table := r.settle(); len(table) != 6 || len(table[0].Name) != 32 || table[5].Name != "x" ||
				table[5].Place != 6 {
				t.Fatalf("%s: %+v", ladder.Name, table)
			}

			owners[0].build(owners[0].upload("x", "new code"), true)
			late := r.plan()
			must(0, s.LeaveLadder(t.Context(), ladder.Name, owners[1].ID, "xx"))
			must(0, s.DeleteUser(t.Context(), owners[2].ID))
			must(0, s.SyncLadders(t.Context(), league.Season(firstSeason)))
			finishTwice(t, s, late, firstSeason)
			table := r.settle()
			history := must(s.EntriesWith(t.Context(), must(s.Bot(t.Context(), owners[0].Name, "x")), 1000, 10))
			if len(table) != 4 || len(history) != 2 || history[0].Version != 2 || history[0].Place != 4 ||
				history[1].Place != 6 ||
				history[1].Record.Pairings != 5 {
				t.Errorf("%s: the table is %+v, and the history %+v", ladder.Name, table, history)
			}
		}
	})
}

func TestBotsThatSpoilEveryBattleAreParkedAndTheRestSettle(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		r := newRumble(t, s, "duel")
		crasher := r.enter("crasher")
		for i := range 6 {
			r.enter(fmt.Sprint("bot ", i))
		}
		table, parked := r.settle(), must(s.ParkedEntries(t.Context(), "duel", crasher.ID, 10))
		if len(table) != 6 || len(parked) != 1 ||
			parked[0].Reason != "it crashed in every round of 3 battles in a row" {
			t.Fatalf("%d are ranked, and parked are %+v", len(table), parked)
		}
		// The first message is the build's, and ladder battles post none.
		messages := must(s.Messages(t.Context(), crasher.ID, 1, 10))
		if len(messages) != 1 ||
			messages[0].Type != "parked" {
			t.Errorf("its owner heard %+v", messages)
		}

		r.enter("newcomer")
		finishTwice(t, s, r.plan(), firstSeason)
		if top := must(s.Ladder(t.Context(), "duel"))[0]; top.Name != "newcomer" || top.Place != 1 {
			t.Errorf("after one battle the leader is %+v", top)
		}
	})
}

func TestResultsUnderDifferentRulesNeverMix(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		r := newRumble(t, s, "duel")
		r.enter("a")
		r.enter("bb")
		r.settle()
		r.versions.Rules++
		finishTwice(t, s, r.plan(), firstSeason)
		// A gateway that has yet to be upgraded changes nothing.
		must(0, s.SyncLadders(t.Context(), league.Season(firstSeason)))
		for _, entry := range must(s.Ladder(t.Context(), "duel")) {
			if entry.Season != league.Season(r.versions) || entry.Record.Battles > 0 {
				t.Errorf("%+v", entry)
			}
		}
		if table := r.settle(); len(table) != 2 {
			t.Errorf("%+v", table)
		}
	})
}

func TestAUsersNewcomerWaitsNeitherForSamplesNorForLongBattles(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, samples := t.Context(), owner{store.User{ID: store.SampleUser}, s, t}
		for i := range 12 {
			name := fmt.Sprint("sample ", i)
			samples.build(samples.upload(name, "code"), true)
			id := must(s.Bot(ctx, store.SampleUser, name)).ID
			for _, ladder := range must(s.Ladders(ctx)) {
				must(
					0,
					s.EnterLadder(
						ctx,
						ladder.Name,
						store.SampleUser,
						name,
						slices.Repeat([]string{id}, ladder.MinBots),
					),
				)
			}
		}
		r := newRumble(t, s, "duel")
		plan := func() []store.Battle {
			must(0, s.SyncLadders(ctx, league.Season(firstSeason)))
			must(s.PlanLadders(ctx, store.LadderPlan{Season: league.Season(firstSeason), Battles: 1}))
			return offered(t, s)
		}
		if battles := plan(); len(battles) != 2 {
			t.Fatalf("with two slots, the battles are %+v", battles)
		}

		newcomer := r.enter("newcomer")
		isTheirs := func(seat store.Seat) bool { return seat.OwnerID == newcomer.ID }
		battles := plan()
		if len(battles) != 3 || !slices.ContainsFunc(battles[2].Seats, isTheirs) {
			t.Fatalf("while the slots are taken, the battles are %+v", battles)
		}
		// A worker plays one user's batch battles in order, so this one must be another user's.
		if battles[2].OwnerID == battles[0].OwnerID || battles[2].Kind != store.KindLadder {
			t.Errorf("its first battle is %+v", battles[2])
		}

		duels := slices.DeleteFunc(battles, func(b store.Battle) bool { return len(b.Seats) > 2 })
		finishTwice(t, s, duels, firstSeason)
		next := slices.ContainsFunc(plan(), func(b store.Battle) bool { return slices.ContainsFunc(b.Seats, isTheirs) })
		if !next {
			t.Error("its second battle waits for samples that have had none")
		}
	})
}
