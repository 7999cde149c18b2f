package sandboxtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Outcome is how a hostile module must end.
type Outcome int

// The outcomes.
const (
	// Rejected modules do not load.
	Rejected Outcome = iota
	// Suspended ones run dry on every tick.
	Suspended
	// Trapped ones end with a trap.
	Trapped
	// Returns is for those whose _start simply returns.
	Returns
	// CostlyToCompile ones pass every check, and only a limited child process can stop them.
	CostlyToCompile
)

// Case is a hostile module. Each exports _start and memory, if it gets that far.
type Case struct {
	Name    string
	Outcome Outcome
	// Says is part of the message of a rejection or a trap.
	Says string
	// generate makes a module that is too repetitive to keep as a file.
	generate func() []byte
}

// Wasm builds the module.
func (c Case) Wasm(t testing.TB) []byte {
	t.Helper()
	if c.generate != nil {
		return c.generate()
	}
	_, here, _, _ := runtime.Caller(0)
	text, err := os.ReadFile(filepath.Join(filepath.Dir(here), "..", "testdata", "hostile", c.Name+".wat"))
	if err != nil {
		t.Fatal(err)
	}
	return Assemble(t, string(text))
}

// Hostile lists every hostile module.
func Hostile() []Case {
	return []Case{
		{"loop", Suspended, "", nil},
		{"loop_start", Suspended, "", nil},
		{"loop_initialize", Suspended, "", nil},
		{"call_tree", Suspended, "", nil},
		{"recursion", Trapped, "stack overflow", nil},
		{"memory_grow", Suspended, "", nil},
		{"memory_huge", Rejected, "the limit is 32 MiB", nil},
		{"memory_zero", Returns, "", nil},
		{"data_out_of_range", Rejected, "outside its 65536 bytes of memory", nil},
		{"table_huge", Rejected, "8 tables; the limit is 1", nil},
		{"table_grow", Rejected, "table instructions", nil},
		{"ref_func", Rejected, "references", nil},
		{"memory_fill", Suspended, "", nil},
		{"memory_copy", Suspended, "", nil},
		{"cache_miss", Suspended, "", nil},
		{"page_touch", Suspended, "", nil},
		{"output_flood", Suspended, "", nil},
		{"random_flood", Suspended, "", nil},
		{"sleep", Returns, "", nil},
		{"fuel_global", Rejected, "global 0, which does not exist", nil},
		{"fuel_local", Rejected, "local 0, which does not exist", nil},
		{"fuel_import", Rejected, `imports "__meter.refuel"`, nil},
		{"unknown_import", Rejected, `imports "env.mystery"`, nil},
		{"fuel_export", Rejected, "reserved", nil},
		{"atomic_wait", Rejected, "threads", nil},
		{"tail_call", Rejected, "tail calls", nil},
		{"locals_huge", Rejected, "locals; the limit is 2000", nil},
		{"count_huge", Rejected, "claims 4294967295 items", nil},

		{"nest_block_4000", Rejected, "the limit on nesting is 2048", func() []byte { return nestedBlocks(4000, 0) }},
		{"nest_loop_4000", Rejected, "the limit on nesting is 2048", func() []byte { return nestedLoops(4000, 0) }},
		{"br_table_200000", Rejected, "br_table; the limit is 8192", func() []byte { return wideTable(200_000) }},
		{"table_phi_4000_500", Rejected, "complexity", func() []byte { return tableOfLoops(4000, 500) }},
		{"locals_ifs_10000_1900", Rejected, "complexity", func() []byte { return localsAcrossIfs(10_000, 1900) }},
		{
			"globals_calls_50000_250",
			Rejected,
			"250 globals; the limit is 64",
			func() []byte { return globalsAcrossCalls(50_000, 250) },
		},
		{
			"functions_500000",
			Rejected,
			"functions; the limit is 20000",
			func() []byte { return manyFunctions(500_000) },
		},
		{"nest_loop_300_500", CostlyToCompile, "", func() []byte { return nestedLoops(300, 500) }},
		{"nest_block_2000_40", CostlyToCompile, "", func() []byte { return nestedBlocks(2000, 40) }},
		{"fat_frame_2000", Trapped, "stack overflow", func() []byte { return fatFrame(2000) }},
		{"leaf_fanout_10000_5000", Suspended, "", func() []byte { return leafFanout(10_000, 5000) }},
	}
}
