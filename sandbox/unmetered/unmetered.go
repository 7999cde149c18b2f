// Package unmetered runs a module as it is, with no fuel and no limits, so that the benchmark can
// show what metering costs. Never give it a user's module.
package unmetered

import (
	"context"
	"math"

	"github.com/tetratelabs/wazero"
)

// Function starts a module that imports nothing by calling start, and returns an export that
// takes nothing and gives a number. It is never freed.
func Function(ctx context.Context, wasm []byte, start, export string) (func() (float64, error), error) {
	module, err := wazero.NewRuntime(ctx).
		InstantiateWithConfig(ctx, wasm, wazero.NewModuleConfig().WithStartFunctions(start))
	if err != nil {
		return nil, err
	}
	function, result := module.ExportedFunction(export), make([]uint64, 1)
	return func() (float64, error) {
		err := function.CallWithStack(ctx, result)
		return math.Float64frombits(result[0]), err
	}, nil
}
