package meter

import "fmt"

// Limits bound a module. Each is several times the largest figure seen in a real bot.
type Limits struct {
	// Trusted admits reference types, table instructions and several tables, which can take host
	// memory without bound. It is only for interpreters that we pin.
	Trusted bool

	ModuleBytes, FunctionBytes int
	Functions, Types, Globals  int
	Imports, Exports           int
	Locals, Params             int
	Nesting, BranchTargets     int
	// Complexity bounds one function's branches × (locals + globals + 8) + calls × globals,
	// which is roughly what it costs to compile.
	Complexity   int
	DataSegments int
	TableSize    int
	// MemoryBytes bounds memory at the start. The host must bound its growth.
	MemoryBytes int
	// StackUnits bounds the sum of FrameWeight over the calls in progress. The engine's own
	// limit cannot serve: it differs between processors, and takes 170 MB to reach.
	StackUnits int
	// BranchesAsIfs bounds how many of a function's branches are written as ifs, which speed up tight loops.
	// The engine's time to compile can grow with the square of the branches, and ifs cost it several times as much.
	BranchesAsIfs int
}

// BotLimits apply to any module that comes from a user.
var BotLimits = Limits{
	ModuleBytes: 8 << 20, FunctionBytes: 256 << 10,
	Functions: 20_000, Types: 2_000, Globals: 64,
	Imports: 256, Exports: 256,
	Locals: 2_000, Params: 32,
	Nesting: 2_048, BranchTargets: 8_192,
	Complexity:   500_000,
	DataSegments: 100_000,
	TableSize:    32_768,
	MemoryBytes:  32 << 20,
	StackUnits:   1 << 17,

	BranchesAsIfs: 2_000,
}

// InterpreterLimits apply to QuickJS and CPython. Their main loops have very heavy frames, and
// their own recursion limits must come before ours.
var InterpreterLimits = Limits{
	Trusted:     true,
	ModuleBytes: 32 << 20, FunctionBytes: 4 << 20,
	Functions: 100_000, Types: 2_000, Globals: 4_096,
	Imports: 1_024, Exports: 16_384,
	Locals: 20_000, Params: 64,
	Nesting: 16_384, BranchTargets: 65_536,
	Complexity:   1 << 30,
	DataSegments: 100_000,
	TableSize:    32_768,
	MemoryBytes:  32 << 20,
	StackUnits:   1 << 23,
	// Ifs gain QuickJS nothing, and make CPython slower to load and to run.
	BranchesAsIfs: 0,
}

// JavaLimits apply to what the Java translator makes of a user's class files. It brings the class
// library along, and writes out every check that Java implies.
var JavaLimits = Limits{
	ModuleBytes: 32 << 20, FunctionBytes: 2 << 20,
	Functions: 50_000, Types: 4_000, Globals: 64,
	Imports: 256, Exports: 256,
	Locals: 20_000, Params: 256,
	Nesting: 16_384, BranchTargets: 65_536,
	Complexity:   1 << 28,
	DataSegments: 1,
	TableSize:    50_000,
	MemoryBytes:  256 << 20,
	// The translator throws StackOverflowError at about two thirds of this.
	StackUnits: 6 << 20,

	BranchesAsIfs: 2_000,
}

// PageBytes is the size of a page of linear memory.
const PageBytes = 1 << 16

// maxNameBytes bounds each name that we keep or quote.
const maxNameBytes = 200

func overLimit(subject string, count int, things string, limit int) error {
	return fmt.Errorf("%s has %d %s; the limit is %d", subject, count, things, limit)
}
