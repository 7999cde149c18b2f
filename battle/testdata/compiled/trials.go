// Each round tries one thing that the Go SDK must get right.
package main

import (
	"hash/fnv"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

type node struct {
	next   *node
	values [7]float64
}

// 5 MB in all, with pointers for the collector to follow.
var live = make([]*node, 5<<20/(64+8))

var garbage []byte

func init() {
	for i := range live {
		live[i] = &node{}
	}
}

type Bot struct{ gunheat.AdvancedRobot }

func main() { gunheat.Play(func() *Bot { return &Bot{} }) }

func (b *Bot) Run() {
	switch b.RoundNum() {
	case 0:
		data, _ := gunheat.ReadData("tables/big.bin")
		sum := fnv.New32a()
		sum.Write(data)
		_, err := gunheat.ReadText("missing")
		println("data", len(data), sum.Sum32(), err != nil)
		for i := 0; ; b.Execute() {
			// Over the round, this is more than the bot's whole memory.
			garbage = make([]byte, 32<<10)
			for range 100 {
				i = (i + 1) % len(live)
				live[i] = &node{}
			}
		}
	case 1:
		b.AddCustomEvent(gunheat.NewCondition("always", func() bool { return true }))
	case 2:
		b.Ahead(live[len(live)].values[0]) // the fault
	case 3:
		println("alive")
	}
}

// Each new event aborts the handler, which tries not to be.
func (b *Bot) OnCustomEvent(e gunheat.CustomEvent) {
	if e.Time == 400 {
		println("restarted")
	}
	b.SetInterruptible(true)
	func() {
		defer func() { _ = recover() }()
		b.Execute()
	}()
	b.SetTurnRight(1)
	println("went on after an abort")
}
