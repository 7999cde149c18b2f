package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

const yielder = `(module ` + importHost + ` (memory 1)
	(func (export "_start") (loop $l (call $host (i32.const 0)) (br $l))))`

func yield(in *Instance, _ uint32) { in.Yield() }

func TestATickCostsItsInstructionsAndNoAllocation(t *testing.T) {
	in := start(t, load(t, callingBack, yielder), Config{Host: yield}, callStart)
	in.Resume(1000)
	left, stop := in.Resume(1000)
	equal(t, "stop", stop, Yielded)
	equal(t, "fuel for br, const, call and the host", 1000-left, 1+1+4+100)
	equal(t, "allocations", testing.AllocsPerRun(100, func() { in.Resume(1000) }), 0)
}

func TestTotalFuelIsTheSameHoweverItIsHandedOut(t *testing.T) {
	program := load(t, plain, `(module (memory 1)
		(func $fib (param i32) (result i32)
			(if (i32.lt_u (local.get 0) (i32.const 2)) (then (return (local.get 0))))
			(memory.fill (i32.const 0) (i32.const 0) (i32.const 80))
			(i32.add (call $fib (i32.sub (local.get 0) (i32.const 1))) (call $fib (i32.sub (local.get 0) (i32.const 2)))))
		(func (export "_start") (drop (call $fib (i32.const 18)))))`)
	want := finish(t, start(t, program, Config{}, callStart))
	const leaves, branches = 4181, 4180
	equal(t, "fuel", want, leaves*6+branches*(4+3+8+10+2*7+1)+6)
	for _, perTick := range []int64{7, 997, sliceFuel + 1} {
		in := start(t, program, Config{}, callStart)
		var given, left int64
		for stop := OutOfFuel; stop == OutOfFuel; given += perTick {
			left, stop = in.Resume(left + perTick)
		}
		equal(t, fmt.Sprint("fuel at ", perTick, " a tick"), given-left, want)
	}
}

func TestBankStartsFullAndCarriesDebt(t *testing.T) {
	bank := NewBank(10)
	bank.Tick()
	equal(t, "a full bank", bank.Balance(), 1000)
	bank.Settle(-25)
	bank.Tick()
	equal(t, "after a debt", bank.Balance(), -15)
}

func TestCloseIsSafeAtAnyPoint(t *testing.T) {
	program := load(t, callingBack, yielder)
	nested := func(in *Instance, _ uint32) {
		if in.nested < 3 {
			in.Guard("_start", 0)
		}
		in.Yield()
	}
	for name, fuel := range map[string][]int64{"unstarted": nil, "dry": {-1}, "dry in a host call": {10}, "yielded": {plenty}} {
		in := start(t, program, Config{Host: nested}, callStart)
		for _, f := range fuel {
			in.Resume(f)
		}
		in.Close()
		in.Close()
		_, stop := in.Resume(plenty)
		equal(t, name, stop, Ended)
		equal(t, name, in.Err(), nil)
	}
}

const diver = `(module ` + importHost + ` (memory 1)
	(func $dive (export "dive") (param i32)
		(if (local.get 0) (then (call $dive (i32.sub (local.get 0) (i32.const 1)))) (else (call $host (i32.const 1)))))
	(func (export "double") (param i32) (result i32) (i32.add (local.get 0) (local.get 0)))
	(func (export "_start") (call $host (i32.const 0))))`

func TestUnwindReturnsToTheGuardAndGivesBackTheDepth(t *testing.T) {
	unwinds := 0
	host := func(in *Instance, atBottom uint32) {
		if atBottom == 1 {
			in.Unwind()
		}
		for range 100 {
			if in.Guard("dive", 5000) {
				unwinds++
			}
		}
	}
	in := start(t, load(t, callingBack, diver), Config{Host: host}, callStart)
	finish(t, in)
	equal(t, "error", in.Err(), nil)
	equal(t, "unwinds", unwinds, 100)
}

func TestUnwindPassesThroughPlainCalls(t *testing.T) {
	calls := 0
	host := func(in *Instance, _ uint32) {
		if calls++; calls == 3 {
			in.Unwind()
		}
		in.Call("dive", 1)
		t.Error("an unwound call returned")
	}
	in := start(t, load(t, callingBack, diver), Config{Host: host}, func(in *Instance) error {
		equal(t, "unwound", in.Guard("dive", 1), true)
		equal(t, "a later call", uint32(in.Call("double", 21)), 42)
		equal(t, "allocations", testing.AllocsPerRun(10, func() { in.Call("double", 1); in.Guard("double", 1) }), 0)
		return nil
	})
	finish(t, in)
}

func TestEndlessReentryTraps(t *testing.T) {
	depth := 0
	in := start(
		t,
		load(t, callingBack, diver),
		Config{Host: func(in *Instance, _ uint32) { depth++; in.Call("_start") }},
		callStart,
	)
	finish(t, in)
	says(t, in.Err(), "stack overflow")
	if depth < 64 || depth > 128 {
		t.Errorf("trapped after %d nested calls", depth)
	}
}

func TestHowAnInstanceEnds(t *testing.T) {
	errOwn := errors.New("our own")
	program := load(t, callingBack, diver)
	failInHost := func(in *Instance, _ uint32) { in.Fail(errOwn) }
	for name, main := range map[string]func(*Instance) error{
		"main returns": func(*Instance) error { return errOwn },
		"main fails":   func(in *Instance) error { in.Fail(errOwn); return nil },
		"import fails": callStart,
	} {
		in := start(t, program, Config{Host: failInHost}, main)
		finish(t, in)
		equal(t, name, errors.Is(in.Err(), errOwn), true)
	}
	for words, host := range map[string]func(*Instance, uint32){
		`does not export the function "absent"`: func(in *Instance, _ uint32) { in.Call("absent") },
		"no call to unwind":                     func(in *Instance, _ uint32) { in.Unwind() },
		"outside memory":                        func(in *Instance, _ uint32) { in.Bytes(0xffffffff, 2) },
	} {
		in := start(t, program, Config{Host: host}, callStart)
		finish(t, in)
		says(t, in.Err(), words)
	}
}

func TestTrapsAreInPlainWords(t *testing.T) {
	for code, words := range map[string]string{
		`unreachable`:                         "the program aborted",
		`(drop (i32.load (i32.const 65535)))`: "out of bounds",
		`(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))`: "out of bounds",
		`(drop (i32.div_s (i32.const 1) (i32.const 0)))`:           "divided by zero",
		`(drop (i32.trunc_f64_s (f64.const 1e30)))`:                "too large for its integer type",
		`(drop (i32.trunc_f64_s (f64.const nan)))`:                 "NaN was converted",
		`(call_indirect (i32.const 1))`:                            "invalid function pointer",
		`(call_indirect (param i32) (i32.const 0) (i32.const 0))`:  "of the wrong type",
	} {
		in := start(t, load(t, plain, `(module (memory 1) (table 2 funcref) (elem (i32.const 0) $aim)
			(func $aim `+code+`) (func $run (export "_start") (call $aim)))`), Config{}, callStart)
		finish(t, in)
		says(t, in.Err(), words)
		says(t, in.Err(), "(in aim, called from run)")
	}
}

func TestComputedNaNsHaveTheSameBitsEverywhere(t *testing.T) {
	const nan64, nan32 = `(f64.div (f64.load (i32.const 0)) (f64.load (i32.const 0)))`, `(f32.sqrt (f32.const -1))`
	var atHost uint64
	profile := &Profile{Limits: plain.Limits, Imports: []Import{
		{
			Module: "test",
			Name:   "see",
			Params: []ValueType{F64},
			Call:   func(_ *Instance, stack []uint64) { atHost = stack[0] },
		},
	}}
	for code, want := range map[string]uint64{
		`(i64.reinterpret_f64 ` + nan64 + `)`:                               0x7ff8000000000000,
		`(i64.reinterpret_f64 (f64.neg ` + nan64 + `))`:                     0x7ff8000000000000,
		`(f64.store (i32.const 8) ` + nan64 + `) (i64.load (i32.const 8))`:  0x7ff8000000000000,
		`(i64.reinterpret_f64 (f64.copysign (f64.const 1) ` + nan64 + `))`:  0x3ff0000000000000,
		`(i64.extend_i32_u (i32.reinterpret_f32 ` + nan32 + `))`:            0x7fc00000,
		`(f32.store (i32.const 8) ` + nan32 + `) (i64.load (i32.const 8))`:  0x7fc00000,
		`(i64.trunc_f32_s (f32.copysign (f32.const 1) ` + nan32 + `))`:      1,
		`(i64.reinterpret_f64 (f64.reinterpret_i64 (i64.const -1)))`:        0xffffffffffffffff,
		`(i64.reinterpret_f64 (f64.add (f64.const -0.0) (f64.const -0.0)))`: 0x8000000000000000,
	} {
		program := load(t, profile, `(module (import "test" "see" (func $see (param f64))) (memory 1)
			(func (export "bits") (result i64) (call $see `+nan64+`) `+code+`))`)
		var got uint64
		finish(t, start(t, program, Config{}, func(in *Instance) error { got = in.Call("bits"); return nil }))
		equal(t, code, got, want)
		equal(t, "an import's argument", atHost, 0x7ff8000000000000)
	}
}

func BenchmarkTick(b *testing.B) {
	in := start(b, load(b, callingBack, yielder), Config{Host: yield}, callStart)
	for b.Loop() {
		in.Resume(2_000_000)
	}
}

func TestAnEndAfterMemoryWasRefusedSaysSo(t *testing.T) {
	for code, want := range map[string]bool{
		`(drop (memory.grow (i32.const 511))) unreachable`:                 false,
		`(drop (memory.grow (i32.const 512))) unreachable`:                 true,
		`(drop (memory.grow (i32.const 9000))) (call $exit (i32.const 2))`: true,
	} {
		in := start(t, load(t, plain, `(module (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
			(memory 1) (func (export "_start") `+code+`))`), Config{}, callStart)
		finish(t, in)
		equal(
			t,
			in.Err().Error(),
			strings.HasSuffix(in.Err().Error(), "after asking for more than its 32 MiB of memory"),
			want,
		)
	}
}
