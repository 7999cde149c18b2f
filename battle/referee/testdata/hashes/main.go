// Hashes plays seeded battles, and prints for each what must be the same on every processor.
package main

import (
	"fmt"
	"hash/crc32"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/enginetest"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
)

func main() {
	fmt.Println("rules", engine.RulesVersion)
	for seed := range 100 {
		r := recipe.Default()
		r.Seed, r.Rounds, r.Seats = int64(seed), 1+seed%2, make([]recipe.Seat, 2+seed%4)
		r.Starts = []recipe.Start{{X: 100, Y: 100, Heading: float64(-seed)}}[:seed%2]
		if len(r.Seats) > 3 {
			r.Seats[0].Team, r.Seats[1].Team = 1, 1
		}
		kinds := []engine.Kind{{Advanced: true}, {}, {Advanced: true}, {Droid: true}, {}}
		brawl := enginetest.NewBrawl(uint64(seed))
		brawl.Wild = seed%10 == 0
		play(referee.New(r, kinds), brawl)
	}
}

func play(ref *referee.Referee, brawl *enginetest.Brawl) {
	var f frame.Frame
	var states uint64
	frames := crc32.NewIEEE()
	for ref.NextRound() {
		for w := ref.World(); !ref.RoundOver(); {
			ref.Step(brawl.Orders(w))
			states = states*31 + w.Checksum()
			if len(w.Impacts) > 0 {
				ref.Frame(&f)
				text, _ := f.AppendJSON(nil)
				frames.Write(text)
			}
		}
	}
	result := ref.Result()
	fmt.Printf("seed %d: %d ticks, hash %s, states %016x, frames %08x\n", result.Seed, result.Ticks, result.Hash, states, frames.Sum32())
}
