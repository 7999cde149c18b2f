package gym

import (
	"context"
	"io"
	"io/fs"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/gym/policy"
	"github.com/gunheat/gunheat/sdk"
)

// Runner returns runner.wasm, which plays a policy as an agent would. If it must be compiled first,
// it says so on progress, which may be nil.
func Runner(ctx context.Context, progress io.Writer) (fs.FS, error) {
	trig, err := fs.Sub(battle.BrowserSource, "engine/trig")
	if err != nil {
		return nil, err
	}
	return assets.Runner(
		ctx,
		map[string]fs.FS{"battle/engine/trig": trig, "battle/gym/policy": policy.Source, "sdk/go": sdk.Go},
		progress,
	)
}
