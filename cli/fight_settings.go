package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/battle/recipe"
)

// settings are the flags that make a recipe. One that is not given keeps the recipe's default.
type settings struct {
	recipe.Overrides `embed:""`

	Field *fieldSize   `placeholder:"WxH" help:"The field's size, from 400 to 5000 each way (default ${Width}x${Height})."`
	Start []fixedStart `sep:"none" placeholder:"X,Y,DEGREES" help:"Where the next seat starts every round. Repeat it for more seats."`
}

func (s *settings) recipeFor(seats []recipe.Seat) recipe.Recipe {
	chosen := s.Overrides
	if s.Field != nil {
		chosen.Width = &s.Field.width
		chosen.Height = &s.Field.height
	}
	for _, start := range s.Start {
		chosen.Starts = append(chosen.Starts, recipe.Start(start))
	}
	r := recipe.Default().With(chosen)
	r.Seats = seats
	return r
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
