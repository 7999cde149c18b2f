package lessons

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
)

// Verdict says whether a battle reached its lesson's goal, and how near it came.
type Verdict struct {
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

// evidence is what a battle shows of the learner's tank. The counts are of the ticks before each round was decided.
type evidence struct {
	own, enemy             frame.BotResult
	ticks, scans, wallHits int
	driven                 float64
	// sinceWall is how far the tank has driven since it last touched a wall.
	// longestClear is the largest value that sinceWall has had.
	sinceWall, longestClear float64
}

// Judge reads a replay of the lesson's Recipe, with the first seat's private parts attached.
func (l Lesson) Judge(player *replay.Player) (Verdict, error) {
	bots := player.Result().Bots
	e := evidence{own: bots[0], enemy: bots[1]}
	var f frame.Frame
	for {
		if err := player.Next(&f); errors.Is(err, io.EOF) {
			return l.judge(e), nil
		} else if err != nil {
			return Verdict{}, fmt.Errorf("judge the lesson %s: %w", l.ID, err)
		}
		if !f.Decided {
			e.add(&f)
		}
	}
}

func (e *evidence) add(f *frame.Frame) {
	e.ticks++
	e.driven += math.Abs(f.Tanks[0].Velocity)
	e.sinceWall += math.Abs(f.Tanks[0].Velocity)
	if f.Tanks[0].State == "hitWall" {
		e.wallHits++
		e.sinceWall = 0
	}
	e.longestClear = max(e.longestClear, e.sinceWall)
	for _, part := range f.Private {
		if part.Seat == 0 &&
			slices.ContainsFunc(part.Events, func(e frame.Event) bool { return e.Type == "ScannedRobot" }) {
			e.scans++
		}
	}
}

// percent rounds down, so that a figure shown as reaching the goal has reached it.
func percent[T int | float64](part, whole T) int {
	return int(100 * float64(part) / max(float64(whole), 1))
}

func verdict(passed bool, format string, args ...any) Verdict {
	return Verdict{passed, fmt.Sprintf(format, args...)}
}

func accuracyOf(least int) func(evidence) Verdict {
	return func(e evidence) Verdict {
		hit := percent(e.own.Hits, e.own.Shots)
		return verdict(
			hit >= least && e.own.Shots >= 20,
			"You hit with %d of %d shots: %d%%.",
			e.own.Hits,
			e.own.Shots,
			hit,
		)
	}
}
