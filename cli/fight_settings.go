package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/battle/recipe"
)

// settings are the flags that make a recipe. One that is not given keeps the recipe's default.
type settings struct {
	Rounds          *int         `placeholder:"N" help:"How many rounds to play (default 10)."`
	Seed            *int64       `placeholder:"N" help:"Decides the starts and all other chance (default: a random one, which is printed)."`
	Field           *fieldSize   `placeholder:"WxH" help:"The field's size, from 400 to 5000 each way (default 800x600)."`
	Start           []fixedStart `sep:"none" placeholder:"X,Y,DEGREES" help:"Where the next seat starts every round. Repeat it for more seats."`
	GunCoolingRate  *float64     `placeholder:"RATE" help:"The heat that a gun loses in a tick (default 0.1)."`
	InactivityTicks *int         `placeholder:"N" help:"How long nothing may happen before all tanks lose energy (default 450)."`
	FuelPerTick     *int64       `placeholder:"N" help:"How much a bot may compute in a tick (default 2000000)."`
}

func (s *settings) recipeFor(seats []recipe.Seat) recipe.Recipe {
	r := recipe.Default()
	r.Seats, r.Seed = seats, recipe.RandomSeed()
	setIfGiven(&r.Seed, s.Seed)
	setIfGiven(&r.Rounds, s.Rounds)
	setIfGiven(&r.GunCoolingRate, s.GunCoolingRate)
	setIfGiven(&r.InactivityTicks, s.InactivityTicks)
	setIfGiven(&r.FuelPerTick, s.FuelPerTick)
	if s.Field != nil {
		r.Width, r.Height = s.Field.width, s.Field.height
	}
	for _, start := range s.Start {
		r.Starts = append(r.Starts, recipe.Start(start))
	}
	return r
}

func setIfGiven[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}

type fieldSize struct{ width, height int }

func (f *fieldSize) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	var widthErr, heightErr error
	f.width, widthErr = strconv.Atoi(width)
	f.height, heightErr = strconv.Atoi(height)
	if widthErr != nil || heightErr != nil {
		return fmt.Errorf("expected a size such as 800x600, not %q", text)
	}
	return nil
}

type fixedStart recipe.Start

func (s *fixedStart) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ",")
	wellFormed := len(parts) == 3
	for i, number := range []*float64{&s.X, &s.Y, &s.Heading} {
		if wellFormed {
			var err error
			*number, err = strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
			wellFormed = err == nil
		}
	}
	if !wellFormed {
		return fmt.Errorf("expected x, y and a heading in degrees, such as 100,300,90, not %q", text)
	}
	return nil
}
