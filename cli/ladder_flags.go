package cli

import (
	"fmt"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/league"
)

// ladderFlags are a gateway's settings for the ladders.
type ladderFlags struct {
	NoLadders    bool    `env:"GUNHEAT_NO_LADDERS" group:"Ladders" help:"Play no ladder battles, and take no entries."`
	LadderMargin float64 `env:"GUNHEAT_LADDER_MARGIN" default:"3" group:"Ladders" help:"Play until each APS is known to within this many points. Half the margin takes four times the battles."`
}

func (f ladderFlags) validate() error {
	if f.LadderMargin >= 0.1 && f.LadderMargin <= 50 {
		return nil
	}
	return fmt.Errorf("--ladder-margin must be from 0.1 to 50, not %v", f.LadderMargin)
}

func (f ladderFlags) settings() dispatch.Ladders {
	if f.NoLadders {
		return dispatch.Ladders{}
	}
	return dispatch.Ladders{Season: league.Season(versions), Margin: f.LadderMargin}
}
