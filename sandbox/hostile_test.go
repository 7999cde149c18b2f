package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

func TestHostileModules(t *testing.T) {
	const fuelPerTick, ticks = 100_000, 40
	further := map[string]func(t *testing.T, in *Instance, printed int){
		"recursion": func(t *testing.T, in *Instance, _ int) {
			equal(t, "frames", binary.LittleEndian.Uint32(in.Memory()), 14_563)
		},
		"memory_grow": func(t *testing.T, in *Instance, _ int) { equal(t, "pages", len(in.Memory())/meter.PageBytes, 497) },
		"memory_fill": func(t *testing.T, in *Instance, _ int) {
			equal(t, "the first byte, before the fill is paid for", in.Memory()[0], 0)
		},
		"random_flood": func(t *testing.T, in *Instance, _ int) {
			equal(t, "the first bytes, before they are paid for", binary.LittleEndian.Uint64(in.Memory()), 0)
		},
		"output_flood": func(t *testing.T, _ *Instance, printed int) {
			if printed == 0 || printed > ticks*fuelPerTick/outputBytePrice {
				t.Errorf("printed %d bytes", printed)
			}
		},
	}
	for _, c := range sandboxtest.Hostile() {
		t.Run(c.Name, func(t *testing.T) {
			if c.Outcome == sandboxtest.CostlyToCompile {
				if _, err := meter.Rewrite(c.Wasm(t), meter.BotLimits); err != nil {
					t.Fatal(err)
				}
				return
			}
			program, err := shared.Load(c.Wasm(t), plain)
			if c.Outcome == sandboxtest.Rejected {
				says(t, err, c.Says)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			defer program.Release()
			var output bytes.Buffer
			in := start(t, program, Config{Output: &output}, callStart)
			left, stop := int64(0), OutOfFuel
			for tick := 0; tick < ticks && stop == OutOfFuel; tick++ {
				left, stop = in.Resume(left + fuelPerTick)
			}
			switch c.Outcome {
			case sandboxtest.Suspended:
				equal(t, "stop", stop, OutOfFuel)
			case sandboxtest.Trapped:
				if trap, ok := errors.AsType[*Trap](in.Err()); !ok || !strings.Contains(trap.Error(), c.Says) {
					t.Fatalf("ended with %v, want a trap that says %q", in.Err(), c.Says)
				}
			default:
				equal(t, "stop", stop, Ended)
				equal(t, "error", in.Err(), nil)
			}
			if check := further[c.Name]; check != nil {
				check(t, in, output.Len())
			}
		})
	}
}
