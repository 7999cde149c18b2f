package policy

import "math"

// Control is one entry of an action. Its value is from −1 to 1.
type Control struct {
	Name string `json:"name"`
	// Levels are the values that a discrete action chooses among.
	Levels []float64 `json:"levels"`
}

// An action's entries. The radar is last, so that a lock can leave it out.
const (
	drive = iota
	turn
	gun
	fire
	radar
)

var controls = [...]Control{
	drive: {"drive", []float64{-1, 0, 1}},
	turn:  {"turn", []float64{-1, 0, 1}},
	gun:   {"gun", []float64{-1, -0.5, -0.25, -0.05, 0, 0.05, 0.25, 0.5, 1}},
	fire:  {"fire", []float64{0, 1.0 / 3, 2.0 / 3, 1}},
	radar: {"radar", []float64{-1, 0, 1}},
}

// Controls lists an action's entries.
func (i Interface) Controls() []Control {
	if i.RadarLock {
		return controls[:radar]
	}
	return controls[:]
}

// Commands are one tick's, for a tank whose gun and radar turn independently of what carries them.
type Commands struct {
	Ahead, MaxVelocity       float64
	Turn, TurnGun, TurnRadar float64
	// Power is 0 for no shot.
	Power float64
}

const (
	// farAhead is enough distance that the tank never brakes for the end of it.
	farAhead = 100
	// widestLead is the angle by which a tank at top speed outruns the slowest bullet: asin(8/11).
	widestLead = 0.8143399421265254
	// lockMargin takes the beam past its target, so that the next sweep crosses it again.
	lockMargin = 15 * math.Pi / 180
)

// Command turns a valid action into the next tick's commands.
func (s *Senses) Command(action []float32) Commands {
	var value [len(controls)]float64
	for i, entry := range action {
		if s.Discrete {
			value[i] = controls[i].Levels[int(entry)]
		} else {
			value[i] = float64(min(max(entry, -1), 1))
		}
	}
	c := Commands{
		Ahead: math.Copysign(farAhead, value[drive]), MaxVelocity: math.Abs(value[drive]) * topSpeed,
		Turn: value[turn] * bodyRate, TurnGun: value[gun] * gunRate, TurnRadar: value[radar] * radarRate,
		Power: max(value[fire], 0) * maxPower,
	}
	target := s.target()
	if s.RelativeAim {
		if c.TurnGun = 0; target != nil {
			c.TurnGun = wrap(target.direction + mul(value[gun], widestLead) - s.tank.GunHeading)
		}
	}
	if s.RadarLock {
		if c.TurnRadar = math.Pi; target != nil && target.seenAt == s.tank.Tick {
			offset := wrap(target.direction - s.tank.RadarHeading)
			c.TurnRadar = offset + math.Copysign(lockMargin, offset)
		}
	}
	return c
}
