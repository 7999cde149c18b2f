package recipe

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
)

// MaxParams bounds the parameters that one seat is given, and MaxParamName the bytes in the name of one.
const MaxParams, MaxParamName = 100, 64

var paramName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// Params are named numbers for a bot, which reads each with param(name, fallback).
type Params map[string]float64

// Validate names the first parameter that cannot be given.
func (p Params) Validate() error {
	if len(p) > MaxParams {
		return fmt.Errorf("a bot takes at most %d parameters, not %d", MaxParams, len(p))
	}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if len(name) > MaxParamName || !paramName.MatchString(name) {
			return fmt.Errorf("%.80q cannot name a parameter: use up to %d letters, digits, dots, - and _",
				name, MaxParamName)
		}
		if math.IsNaN(p[name]) || math.IsInf(p[name], 0) {
			return fmt.Errorf("the parameter %s must be a finite number, not %v", name, p[name])
		}
	}
	return nil
}

func (r Recipe) validateParams() error {
	for _, seat := range r.Seats {
		if err := seat.Params.Validate(); err != nil {
			return err
		}
	}
	return nil
}
