package league

import (
	"encoding/csv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// playOut decides due matches in a random order, with dead heats and forfeits among them.
func playOut(t Tournament, r *rand.Rand) (played []Match) {
	for due := t.Due(); len(due) > 0; due = t.Due() {
		r.Shuffle(len(due), func(i, j int) { due[i], due[j] = due[j], due[i] })
		for _, m := range due[:1+len(due)/2] {
			t.Outcomes[m.Slot] = Outcome{
				Scores:   [2]float64{float64(r.IntN(3)), float64(r.IntN(3))},
				Forfeits: [2]bool{r.IntN(8) == 0, r.IntN(8) == 0},
			}
			played = append(played, m)
		}
	}
	return played
}

func drawTournament(t *rapid.T, format Format, largest int) (Tournament, *rand.Rand) {
	entrants := rapid.OneOf(rapid.SampledFrom([]int{2, 3, 7, 33, 60}), rapid.IntRange(MinEntrants, largest)).
		Draw(t, "entrants")
	return Tournament{format, entrants, map[Slot]Outcome{}}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

func checkKnockout(t *rapid.T, cup Tournament) {
	// One of two who forfeit goes on, but has lost all the same.
	spared := map[int]int{}
	for _, m := range slices.Concat(cup.Rounds()...) {
		if m.Outcome != nil && m.Outcome.Forfeits == [2]bool{true, true} {
			spared[m.Winner]++
		}
	}
	table := cup.Standings()
	for i, s := range table {
		if s.Losses != spared[s.Entrant]+min(i, 1) || (i == 0) != (s.Place == 1) || s.Draws > 0 {
			t.Fatalf("line %d is %+v", i, s)
		}
	}
	rounds := cup.Rounds()
	if final := rounds[len(rounds)-1]; len(final) != 1 || final[0].Winner != table[0].Entrant ||
		!slices.Contains(final[0].Entrants[:], table[1].Entrant) {
		t.Fatalf("the final is %+v, and the table begins %+v", final, table[:2])
	}
}

func TestAKnockoutEndsWithOneLossForAllButTheChampion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cup, r := drawTournament(t, Knockout, MaxEntrants)
		if played := playOut(cup, r); len(played) != cup.Entrants-1 || len(played) != cup.Battles() {
			t.Fatalf("%d entrants played %d matches", cup.Entrants, len(played))
		}
		checkKnockout(t, cup)
		for _, m := range slices.Concat(cup.Rounds()...) {
			if m.Entrants[0] == Bye || m.Entrants[1] == Bye && m.Round > 0 {
				t.Fatalf("%+v has a bye", m)
			}
		}

		rerun := r.IntN(len(cup.Rounds()))
		maps.DeleteFunc(
			cup.Outcomes,
			func(s Slot, _ Outcome) bool { return s.Round >= rerun && s.Round <= cup.LastCleared(rerun) },
		)
		if slices.ContainsFunc(playOut(cup, r), func(m Match) bool { return m.Round < rerun }) {
			t.Fatalf("a rerun of round %d played an earlier one", rerun)
		}
		checkKnockout(t, cup)
	})
}

func checkRoundRobin(t interface{ Fatalf(string, ...any) }, league Tournament, r *rand.Rand) {
	met, busy := map[[2]int]bool{}, map[[2]int]bool{}
	for _, m := range playOut(league, r) {
		a, b := min(m.Entrants[0], m.Entrants[1]), max(m.Entrants[0], m.Entrants[1])
		if a == b || met[[2]int{a, b}] || busy[[2]int{m.Round, a}] || busy[[2]int{m.Round, b}] {
			t.Fatalf("%+v repeats a pair, or an entrant in its round", m)
		}
		met[[2]int{a, b}], busy[[2]int{m.Round, a}], busy[[2]int{m.Round, b}] = true, true, true
	}
	table := league.Standings()
	for i, s := range table {
		above := table[max(i-1, 0)]
		if s.Wins+s.Draws+s.Losses != league.Entrants-1 || s.Place != i+1 ||
			2*s.Wins+s.Draws > 2*above.Wins+above.Draws ||
			len(met) != league.Battles() {
			t.Fatalf("line %d is %+v, below %+v", i, s, above)
		}
	}
}

func TestInARoundRobinEachPairMeetsOnceAndNobodyPlaysTwiceInARound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		league, r := drawTournament(t, RoundRobin, 40)
		checkRoundRobin(t, league, r)
	})
	checkRoundRobin(t, Tournament{RoundRobin, MaxEntrants, map[Slot]Outcome{}}, rand.New(rand.NewPCG(1, 1)))
}

func TestMatchesAreDecidedAsTheTieBreakSays(t *testing.T) {
	for _, c := range []struct {
		name             string
		outcome          Outcome
		knockout, league int
	}{
		{"score before rounds", Outcome{Scores: [2]float64{1, 2}, Firsts: [2]int{9, 1}}, 1, 1},
		{"rounds when the scores are level", Outcome{Scores: [2]float64{2, 2}, Firsts: [2]int{4, 6}}, 1, 1},
		{"a dead heat", Outcome{}, 0, Unknown},
		{"a forfeit", Outcome{Forfeits: [2]bool{true, false}}, 1, 1},
		{"two forfeits", Outcome{Forfeits: [2]bool{true, true}}, 0, Unknown},
	} {
		for format, want := range map[Format]int{Knockout: c.knockout, RoundRobin: c.league} {
			if got := (Tournament{format, 2, map[Slot]Outcome{{}: c.outcome}}).Rounds()[0][0].Winner; got != want {
				t.Errorf("%s in a %s: the winner is %d, want %d", c.name, format, got, want)
			}
		}
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "\t=x": " '=x", "a;=x": "a;'=x", "a\r\n=x": "a  =x",
		`a,"b"`: `a,"b"`, "Zoë 戦車": "Zoë 戦車", "walls-c": "walls-c",
	} {
		cup := Tournament{Knockout, 2, map[Slot]Outcome{{}: {}}}
		labels := []Label{{Name: name}, {Name: "other"}}
		var standings, matches strings.Builder
		if cup.WriteStandings(&standings, labels) != nil || cup.WriteMatches(&matches, labels) != nil {
			t.Fatal("the export failed")
		}
		for _, text := range []string{standings.String(), matches.String()} {
			text, marked := strings.CutPrefix(text, "\uFEFF")
			if rows, err := csv.NewReader(strings.NewReader(text)).
				ReadAll(); err != nil || !marked ||
				rows[1][1] != want {
				t.Errorf("%q became %q: %v", name, text, err)
			}
		}
	}
}

func TestWhoeverGoesOnFromADoubleForfeitHasNotWon(t *testing.T) {
	cup := Tournament{Format: Knockout, Entrants: 2, Outcomes: map[Slot]Outcome{{}: {Forfeits: [2]bool{true, true}}}}
	if first := cup.Standings()[0]; first.Wins != 0 || first.Losses != 1 {
		t.Errorf("%+v", first)
	}
}

// In a ring everyone has the same results, in another order.
func TestEqualSharesGoByTheDrawAndNotByRounding(t *testing.T) {
	for n := 3; n <= 9; n += 2 {
		cup := Tournament{Format: RoundRobin, Entrants: n, Outcomes: map[Slot]Outcome{}}
		for _, m := range cup.Due() {
			gap := (m.Entrants[1] - m.Entrants[0] + n) % n
			cup.Outcomes[m.Slot] = Outcome{Scores: [2]float64{float64(100 + 7*gap), float64(100 + 7*(n-gap))}}
		}
		if table := cup.Standings(); !slices.IsSortedFunc(
			table,
			func(a, b Standing) int { return a.Entrant - b.Entrant },
		) {
			t.Errorf("%+v", table)
		}
	}
}
