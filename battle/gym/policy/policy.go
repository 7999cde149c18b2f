// Package policy is what a learnt policy sees and does: observations, actions, and the network
// between them. The training environments and the runner of exported bots both use it, natively
// and in WebAssembly, so it must give the same bits on every processor: it takes the engine's
// trigonometry, and a product that feeds a sum goes through mul.
package policy

import (
	"errors"
	"math"
	"strconv"
)

// Version rises whenever the same battle could give other observations, or the same action other commands.
const Version = 1

// Limits on an Interface.
const (
	MaxContacts     = 99
	MaxTicksPerStep = 1000
)

// Interface is the form of a policy's observations and actions. It is fixed for the policy's life.
type Interface struct {
	// Contacts is how many other tanks an observation has room for.
	Contacts int `json:"contacts"`
	// TicksPerStep is how long an action stands.
	TicksPerStep int `json:"ticksPerStep"`
	// Discrete actions are indexes into each control's Levels.
	Discrete bool `json:"discrete"`
	// RadarLock takes the radar from the policy, and keeps it on the nearest enemy.
	RadarLock bool `json:"radarLock"`
	// RelativeAim makes the gun's control an angle from the nearest enemy, in place of a rate of turn.
	RelativeAim bool `json:"relativeAim"`
}

// Validate names a setting that is out of range.
func (i Interface) Validate() error {
	return errors.Join(
		inRange("contacts", i.Contacts, MaxContacts),
		inRange("ticks per step", i.TicksPerStep, MaxTicksPerStep),
	)
}

// inRange avoids package fmt, which would double the runner's size.
func inRange(name string, value, most int) error {
	if value < 1 || value > most {
		return errors.New(name + " must be from 1 to " + strconv.Itoa(most) + ", not " + strconv.Itoa(value))
	}
	return nil
}

// Tank is what a bot knows of its own tank. Angles are radians.
type Tank struct {
	X, Y, Heading, GunHeading, RadarHeading float64
	Velocity, Energy, GunHeat               float64
	Tick, Others                            int
}

// The rules' limits, by which controls and features are scaled.
const (
	topSpeed  = 8
	maxPower  = 3
	halfTank  = 18
	bodyRate  = 10 * math.Pi / 180
	gunRate   = 20 * math.Pi / 180
	radarRate = 45 * math.Pi / 180
)

func mul(a, b float64) float64 { return float64(a * b) }

// wrap brings an angle to within half a turn of zero.
func wrap(angle float64) float64 {
	return angle - mul(2*math.Pi, math.Floor(angle/(2*math.Pi)+0.5))
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
