package cli

import (
	"runtime"

	"github.com/gunheat/gunheat/battle/recipe"
)

// trustFlag belongs to every command that builds other people's bots on this machine.
type trustFlag struct {
	Trust bool `env:"GUNHEAT_TRUST" help:"Compile other people's bots even where this machine cannot confine a compiler."`
}

// seriesFlags are those of the commands that play many battles.
type seriesFlags struct {
	Rounds      *int       `placeholder:"N" help:"The rounds in each battle (default ${Rounds})."`
	Field       *fieldSize `placeholder:"WxH" help:"The field's size, from 400 to 5000 each way (default ${Width}x${Height})."`
	FuelPerTick *int64     `placeholder:"N" help:"How much a bot may compute in a tick (default ${FuelPerTick})."`
	Cores       uint       `placeholder:"N" help:"How many battles to play at once (default: one for each core). It changes no result."`
}

// duel is the recipe that all the battles share, but for its seed and its seats' names.
func (f seriesFlags) duel(seed *int64) (recipe.Recipe, error) {
	chosen := settings{
		Overrides: recipe.Overrides{Rounds: f.Rounds, FuelPerTick: f.FuelPerTick, Seed: seed},
		Field:     f.Field,
	}
	r := chosen.recipeFor(make([]recipe.Seat, 2))
	return r, r.Validate()
}

func (f seriesFlags) cores() int {
	const most = 1024
	if f.Cores == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return int(min(f.Cores, most))
}

// remoteFlags choose a server.
type remoteFlags struct {
	Server string `env:"GUNHEAT_URL" placeholder:"URL" help:"The server, if not that of the last login. GUNHEAT_TOKEN, if set, signs in to it."`
}
