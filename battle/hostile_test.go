package battle_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
	"github.com/gunheat/gunheat/sdk/abi"
)

// rawBot is a module that does as its body says in each round's Run. $send makes one request.
func rawBot(t *testing.T, body string) source.Upload {
	return source.Upload{FileName: "bot.wasm", Content: sandboxtest.Assemble(t, fmt.Sprintf(`(module
		(import "gunheat_v1" "attach" (func $attach (param i32)))
		(import "gunheat_v1" "exchange" (func $exchange))
		(import "gunheat_v1" "guard" (func $guard (param i32) (result i32)))
		(import "gunheat_v1" "unwind" (func $unwind))
		(memory (export "memory") 1)
		(func $send (param f64 f64)
			(f64.store (i32.const 1280) (local.get 0)) (f64.store (i32.const 1288) (local.get 1))
			(f64.store (i32.const 0) (f64.const 1)) (call $exchange))
		(func (export "gunheat_guarded") (param i32) (drop (call $guard (i32.const 0))))
		(func (export "_start")
			(call $attach (i32.const 0))
			(call $send (f64.const %d) (f64.const 0)) (call $send (f64.const %d) (f64.const 0))
			%s))`, abi.Ready, abi.Leave, body))}
}

func wantOpponentUndisturbed(t *testing.T, p played) {
	t.Helper()
	if opponent := p.Bots[1]; opponent.Firsts != len(p.Rounds) || len(opponent.Faults) > 0 ||
		opponent.SkippedTicks > 0 {
		t.Errorf("the opponent should win undisturbed: %+v", opponent)
	}
}

func TestBreakingTheABIEndsOnlyThatBot(t *testing.T) {
	send := func(op abi.Op, value string) string {
		return fmt.Sprintf("(call $send (f64.const %d) (f64.const %s))", int(op), value)
	}
	for body, says := range map[string]string{
		"(call $attach (i32.const 60000))":                           "attach needs",
		"(call $attach (i32.const 4))":                               "attach needs",
		"(call $attach (i32.const -8))":                              "attach needs",
		"(f64.store (i32.const 0) (f64.const 513)) (call $exchange)": "up to 512 requests",
		"(f64.store (i32.const 0) (f64.const nan)) (call $exchange)": "up to 512 requests",
		send(1000, "0"):                       "no op 1000",
		send(abi.Ready, "0"):                  "sent twice",
		send(abi.GetName, "1e300"):            "no seat",
		send(abi.SetFire, "3"):                "AdvancedRobot",
		strings.Repeat(send(abi.Arg, "1"), 6): "more than 6 numbers",
		"(f64.store (i32.const 8) (f64.const -1e9))" + send(abi.Crash, "nan"): "failed",
		"(call $unwind)":                            "no call to unwind",
		"(drop (call $guard (i32.const 0)))":        "stack overflow",
		"(loop " + send(abi.Scan, "0") + " (br 0))": "instead of stopping",
		"(loop (br 0))":                             "skipped more than 30",
		"":                                          "program ended",
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			p := play(t, settings(1, "bot", "tracker"), build(t, rawBot(t, body)), sample(t, "tracker"))
			if faults := p.Bots[0].Faults; len(faults) != 1 || !strings.Contains(faults[0].Message, says) {
				t.Errorf("got %+v, want a fault that says %q", faults, says)
			}
			wantOpponentUndisturbed(t, p)
		})
	}
}

// adapt makes a hostile module a bot, whose main routine is what its _start was.
func adapt(t *testing.T, name string) (source.Upload, bool) {
	text, err := os.ReadFile("../sandbox/testdata/hostile/" + name + ".wat")
	if err != nil || strings.HasPrefix(name, "loop_") || name == "memory_zero" {
		return source.Upload{}, false
	}
	const block = 0x2000
	wait := func(op abi.Op) string {
		return fmt.Sprintf(
			"(f64.store (i32.const %d) (f64.const %d)) (f64.store (i32.const %d) (f64.const 1)) (call $exchange)",
			block+8*abi.QueueStart,
			op,
			block,
		)
	}
	own := regexp.MustCompile(`\(func (\$\w+ )?\(export "_start"\)`).FindStringSubmatch(string(text))
	main := cmp.Or(own[1], "$main")
	wat := strings.NewReplacer(
		"(module",
		`(module (import "gunheat_v1" "attach" (func $attach (param i32))) (import "gunheat_v1" "exchange" (func $exchange))`,
		own[0],
		fmt.Sprintf(
			`(func (export "_start") (call $attach (i32.const %d)) %s %s (call %s)) (func %[4]s`,
			block,
			wait(abi.Ready),
			wait(abi.Leave),
			main,
		),
	).Replace(string(text))
	return source.Upload{FileName: "bot.wasm", Content: sandboxtest.Assemble(t, wat)}, true
}

func wantRefusal(t *testing.T, builder *battle.Runner, wasm []byte, says string) {
	built, err := builder.Build(t.Context(), source.Upload{FileName: "bot.wasm", Content: wasm})
	if err != nil || built.Module != nil || !strings.Contains(built.Diagnostics[0].Message, says) {
		t.Errorf("got %+v, %v; want a refusal that says %q", built.Diagnostics, err, says)
	}
}

func TestHostileModules(t *testing.T) {
	strict, err := battle.NewRunner(
		battle.Config{CacheDir: t.TempDir(), CompileLimits: jail.Limits{CPU: time.Second, Wall: time.Minute}},
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { strict.Close() })
	for _, c := range sandboxtest.Hostile() {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			switch c.Outcome {
			case sandboxtest.Rejected:
				wantRefusal(t, runner, c.Wasm(t), c.Says)
				return
			case sandboxtest.CostlyToCompile:
				wantRefusal(t, strict, c.Wasm(t), "went over its limit")
				return
			}
			says := map[sandboxtest.Outcome]string{sandboxtest.Suspended: "fuel", sandboxtest.Returns: "program ended", sandboxtest.Trapped: c.Says}[c.Outcome]
			var hostile []byte
			if upload, ok := adapt(t, c.Name); ok {
				hostile = build(t, upload)
			} else {
				// It strikes as it loads, so no build would pass it. The fuel for loading outlasts the fan-out.
				hostile = (&module.Module{Language: source.Wasm, Wasm: c.Wasm(t)}).Encode()
				if strings.HasPrefix(c.Name, "leaf_fanout") {
					says = "program ended"
				}
			}
			r := settings(2, "bot", "tracker")
			r.FuelPerTick = recipe.MinFuelPerTick
			p := play(t, r, hostile, sample(t, "tracker"))
			if faults := p.Bots[0].Faults; len(faults) != 2 || !strings.Contains(faults[1].Message, says) {
				t.Errorf("got %+v, want a fault in each round that says %q", faults, says)
			}
			wantOpponentUndisturbed(t, p)
		})
	}
}
