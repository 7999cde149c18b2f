package engine

import "math"

// The most that each part turns in a tick.
const (
	bodyTurnRate  = 10 * radiansPerDegree
	gunTurnRate   = 20 * radiansPerDegree
	radarTurnRate = 45 * radiansPerDegree
)

// takeStep takes at most rate out of a remaining turn.
func takeStep(remaining *float64, rate float64) float64 {
	step := *remaining
	if math.Abs(step) >= rate {
		step = math.Copysign(rate, step)
	}
	*remaining -= step
	return step
}

// turnBody carries gun and radar along. An adjustment does not free a part: it queues a turn back,
// which uses up some of that part's own rate.
func (t *Tank) turnBody() {
	if t.TurnRemaining == 0 || t.blocked {
		return
	}
	slowness := 1 - float64(math.Abs(t.Velocity)/topSpeed)
	step := takeStep(&t.TurnRemaining, min(t.maxTurnRate, mul(0.4+mul(0.6, slowness), bodyTurnRate)))
	t.Heading += step
	t.GunHeading += step
	t.RadarHeading += step
	if t.adjust&GunForBody != 0 {
		t.GunTurnRemaining -= step
	}
	if t.adjust&RadarForBody != 0 {
		t.RadarTurnRemaining -= step
	}
	if t.TurnRemaining == 0 {
		t.Heading = snap(t.Heading)
	} else {
		t.Heading = WrapAbs(t.Heading)
	}
}

func (t *Tank) turnGun() {
	if t.GunTurnRemaining != 0 {
		step := takeStep(&t.GunTurnRemaining, gunTurnRate)
		t.GunHeading += step
		t.RadarHeading += step
		if t.adjust&RadarForGun != 0 {
			t.RadarTurnRemaining -= step
		}
	}
	t.GunHeading = WrapAbs(t.GunHeading)
}

func (t *Tank) turnRadar() {
	if t.RadarTurnRemaining != 0 {
		t.RadarHeading += takeStep(&t.RadarTurnRemaining, radarTurnRate)
	}
	t.RadarHeading = WrapAbs(t.RadarHeading)
}
