package battle_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// The cases were recorded from Robocode 1.11.1, with the same bots in Java.
func TestDuelsScoreAsInRobocode(t *testing.T) {
	text, err := os.ReadFile("testdata/duels/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name         string
		Bots         []string
		Starts       [][3]float64
		DecidingTurn int
		Scores       []frame.Score
	}
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		for _, extension := range []string{".js", ".py", ".java"} {
			t.Run(c.Name+extension, func(t *testing.T) {
				r := settings(1, c.Bots...)
				var modules [][]byte
				for seat, name := range c.Bots {
					modules = append(modules, buildPath(t, "testdata/duels", name+extension))
					r.Starts = append(
						r.Starts,
						recipe.Start{X: c.Starts[seat][0], Y: c.Starts[seat][1], Heading: c.Starts[seat][2]},
					)
				}
				for r.Seed = range 3 {
					p := play(t, r, modules...)
					wantNoTrouble(t, p)
					if got := p.Rounds[0].DecidedAt; got != c.DecidingTurn {
						t.Errorf("seed %d: decided at %d, want %d", r.Seed, got, c.DecidingTurn)
					}
					for seat, want := range c.Scores {
						if got := p.Bots[seat].Score; got != want {
							t.Errorf("seed %d: %s scored %+v, want %+v", r.Seed, c.Bots[seat], got, want)
						}
					}
				}
			})
		}
	}
}

// The benchmark sets these beside the same Java, so they must do the same work.
func TestBusyBotsInCPlayTheSameBattle(t *testing.T) {
	hashIn := func(extension string) string {
		marksman, circler := buildPath(
			t,
			"testdata/duels/marksman"+extension,
		), buildPath(
			t,
			"testdata/duels/circler"+extension,
		)
		return play(t, settings(3, "marksman", "circler"), marksman, circler).Hash
	}
	if c, js := hashIn(".c"), hashIn(".js"); c != js {
		t.Errorf("the hash is %s in C and %s in JavaScript", c, js)
	}
}
