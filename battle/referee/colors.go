package referee

import (
	"strings"

	"github.com/gunheat/gunheat/battle/frame"
)

// SetColors recolours a tank from the next tick on, like any other order. A part that is not
// #rrggbb is left to the viewer.
func (r *Referee) SetColors(seat int, c frame.Colors) {
	for _, part := range c.Parts() {
		if len(*part) != len("#rrggbb") || strings.TrimRight(*part, "0123456789abcdefABCDEF") != "#" {
			*part = ""
		}
	}
	r.chosenColors[seat], r.colorsChosen = c, true
}

// Colors returns a seat's colours in the latest tick.
func (r *Referee) Colors(seat int) frame.Colors { return r.colors[seat] }

// Recolored lists the seats whose colours changed with the latest tick.
func (r *Referee) Recolored() []int { return r.recolored }

func (r *Referee) applyColors() {
	r.recolored = r.recolored[:0]
	if !r.colorsChosen {
		return
	}
	r.colorsChosen = false
	for seat, chosen := range r.chosenColors {
		if chosen != r.colors[seat] {
			r.colors[seat] = chosen
			r.recolored = append(r.recolored, seat)
		}
	}
}
