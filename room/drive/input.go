// Package drive turns what a person holds down into a tank's orders. The worker and the browser
// both run it, so it imports little.
package drive

import (
	"encoding/binary"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/trig"
	"github.com/gunheat/gunheat/battle/wire"
)

// Input is what a driver holds down during one tick. The zero value holds nothing.
// Battles store it, so neither its bits nor the orders that it gives can change without engine.RulesVersion.
type Input struct {
	Keys  Keys   `json:"keys,omitempty" doc:"A sum of: 1 ahead, 2 back, 4 left, 8 right, 16 gun left, 32 gun right, 64 radar left, 128 radar right, 256 fire, 512 aim, 1024 fine."`
	Power uint8  `json:"power,omitempty" doc:"A shot's power in tenths, up to 30. 0 means 10."`
	X     uint16 `json:"x,omitempty" doc:"With the aim key, the gun turns towards this point of the field."`
	Y     uint16 `json:"y,omitempty"`
}

// Keys is a set of controls. Opposite ones cancel out.
type Keys uint16

// The controls.
const (
	Ahead Keys = 1 << iota
	Back
	Left
	Right
	GunLeft
	GunRight
	RadarLeft
	RadarRight
	Fire
	// Aim points the gun at X and Y, in place of GunLeft and GunRight.
	Aim
	// Fine slows the turns of body and gun, for careful aim.
	Fine

	allKeys = Fine<<1 - 1
)

const (
	// Powers are in tenths.
	defaultPower, maxPower = 10, 30
	// farAway is more than a tank needs to brake in, so it drives at full speed.
	farAway = 100
	// Degrees a tick. The engine limits the body further at speed.
	bodyTurn, gunTurn, radarTurn, fineTurn = 10, 5, 45, 1
)

// Valid reports whether the input holds only known keys and a possible power.
func (in Input) Valid() bool { return in.Keys <= allKeys && in.Power <= maxPower }

// Orders gives every amount anew on each tick, so a tank stops as soon as its keys are released.
// The body carries the gun unless the gun is aimed, and the radar goes back to the gun.
func (in Input) Orders(t *engine.Tank) engine.Orders {
	body, gun := float64(bodyTurn), float64(gunTurn)
	if in.Keys&Fine != 0 {
		body, gun = fineTurn, fineTurn
	}
	o := engine.Orders{
		Given:     engine.GivenDistance | engine.GivenTurn | engine.GivenGunTurn | engine.GivenRadarTurn | engine.GivenAdjust,
		Distance:  in.axis(Back, Ahead, farAway),
		Turn:      engine.Rad(in.axis(Left, Right, body)),
		GunTurn:   engine.Rad(in.axis(GunLeft, GunRight, gun)),
		RadarTurn: engine.Rad(in.axis(RadarLeft, RadarRight, radarTurn)),
		Scan:      true,
	}
	if in.Keys&Aim != 0 {
		towardsPoint := trig.Atan2(float64(in.X)-t.X, float64(in.Y)-t.Y)
		o.GunTurn = engine.WrapRel(towardsPoint - t.GunHeading)
		o.Adjust = engine.GunForBody
	}
	if o.RadarTurn == 0 {
		o.RadarTurn = engine.WrapRel(t.GunHeading - t.RadarHeading)
	}
	if in.Keys&Fire != 0 {
		o.Given |= engine.GivenPower
		o.Power = defaultPower / 10
		if in.Power != 0 {
			o.Power = float64(in.Power) / 10
		}
	}
	return o
}

// axis returns an amount with the sign of whichever of two opposite keys is held, or 0.
func (in Input) axis(minus, plus Keys, amount float64) float64 {
	switch in.Keys & (minus | plus) {
	case minus:
		return -amount
	case plus:
		return amount
	}
	return 0
}

// Fill stands in for the input of a driver who has sent none for some ticks. Their last is
// repeated for half a second, and then their keys are released.
func Fill(last Input, silentTicks, pace int) Input {
	if Released(silentTicks, pace) {
		return Input{}
	}
	return last
}

// Released reports whether Fill has let go of the keys.
func Released(silentTicks, pace int) bool { return 2*silentTicks > pace }

func (in Input) append(b []byte) []byte {
	return binary.AppendUvarint(b, uint64(in.Keys)|uint64(in.Power)<<16|uint64(in.X)<<24|uint64(in.Y)<<40)
}

func readInput(from *wire.Cursor) Input {
	packed := from.Varint()
	return Input{Keys(packed), uint8(packed >> 16), uint16(packed >> 24), uint16(packed >> 40)}
}
