package guest

import (
	"cmp"
	"slices"

	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sdk/abi"
)

// javaProfile has its own limits, and two calls beyond a compiled bot's. Many robots make a condition of every
// wave, and keep hundreds. With these calls, a robot tests a run of them without an exchange for each.
var javaProfile = &sandbox.Profile{
	Limits:  meter.JavaLimits,
	Exports: wasmProfile.Exports,
	Imports: slices.Concat(wasmProfile.Imports, []sandbox.Import{
		{
			Module:  abi.ImportModule,
			Name:    "listUntested",
			Params:  []sandbox.ValueType{sandbox.I32, sandbox.I32},
			Results: oneWord,
			Call: func(in *sandbox.Instance, stack []uint64) {
				stack[0] = uint64(in.Host().(Host).ListUntested(uint32(stack[0]), uint32(stack[1])))
			},
		},
		{
			Module: abi.ImportModule,
			Name:   "skipTests",
			Params: oneWord,
			Call: func(in *sandbox.Instance, stack []uint64) {
				in.Host().(Host).SkipTests(uint32(stack[0]))
			},
		},
	}),
}

func loadJava(m *module.Module, compile compiler) (*Program, error) {
	program, err := loadWasm(m, javaProfile, compile)
	if err != nil {
		return nil, err
	}
	program.JavaName = cmp.Or(m.Entry, "Robot")
	return program, nil
}
