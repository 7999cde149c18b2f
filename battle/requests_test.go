package battle_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
	"github.com/gunheat/gunheat/sdk/abi"
)

// babbler is a TeamRobot that makes the requests in its data file, an op and a signed byte each,
// over and over, whatever the host tells it. It leaves a routine only when it is aborted, or by chance.
var babbler = fmt.Sprintf(`(module
	(import "gunheat_v1" "attach" (func $attach (param i32)))
	(import "gunheat_v1" "exchange" (func $exchange))
	(memory (export "memory") 2)
	(func $send (param i32 f64)
		(f64.store (i32.const 1280) (f64.convert_i32_u (local.get 0))) (f64.store (i32.const 1288) (local.get 1))
		(f64.store (i32.const 0) (f64.const 1)) (call $exchange))
	(func (export "_start") (local $size i32) (local $at i32)
		(call $attach (i32.const 0))
		(call $send (i32.const %d) (f64.const 0))
		(local.set $size (i32.trunc_f64_u (f64.load (i32.const 8))))
		(memory.copy (i32.const 65536) (i32.const %d) (local.get $size))
		(call $send (i32.const %d) (f64.const 2)) (call $send (i32.const %d) (f64.const 0))
		(call $send (i32.const %d) (f64.const 16777215)) (call $send (i32.const %d) (f64.const 0))
		(loop
			(call $send (i32.load8_u offset=65536 (local.get $at)) (f64.convert_i32_s (i32.load8_s offset=65537 (local.get $at))))
			(if (f64.eq (f64.load (i32.const 16)) (f64.const %d)) (then (call $send (i32.const %[6]d) (f64.const 0))))
			(local.set $at (i32.rem_u (i32.add (local.get $at) (i32.const 2)) (local.get $size)))
			(br 0))))`, abi.ReadData, abi.TextStart, abi.Arg, abi.Ready, abi.Listen, abi.Leave, int(abi.Abort))

// Whatever a bot asks for, in whatever order, the battle ends and the fault is the bot's own.
func FuzzRequests(f *testing.F) {
	chance := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		var requests []byte
		for range 12 {
			op := abi.Ahead + abi.Op(chance.IntN(int(abi.Ops-abi.Ahead)))
			requests = append(
				requests,
				byte(op),
				byte(chance.IntN(24)),
				byte([]abi.Op{abi.Leave, abi.Execute, abi.Fail, abi.Leave}[chance.IntN(4)]),
				1,
			)
		}
		f.Add(requests)
	}
	wasm := sandboxtest.Assemble(f, babbler)
	f.Fuzz(func(t *testing.T, requests []byte) {
		// An empty path cleans to a dot.
		bot := (&module.Module{Language: source.Wasm, Wasm: wasm, Data: map[string][]byte{".": requests}}).Encode()
		r := settings(2, "a", "b", "c")
		r.FuelPerTick, r.InactivityTicks, r.Seats[0].Team, r.Seats[1].Team = recipe.MinFuelPerTick, 0, 1, 1
		p := play(t, r, bot, bot, bot)
		text, err := json.Marshal([]any{p.Result, p.private})
		if err != nil || strings.Contains(string(text), "internal error") {
			t.Errorf("%v: %+v", err, p.Bots)
		}
	})
}
