package gym

import (
	"fmt"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/trig"
	"github.com/gunheat/gunheat/battle/gym/policy"
)

var (
	tankFeatures = [...]string{
		"alive", "ally", "x", "y", "heading_sin", "heading_cos", "gun_sin", "gun_cos", "radar_sin", "radar_cos",
		"velocity", "energy", "gun_heat",
	}
	bulletFeatures = [...]string{"power", "x", "y", "heading_sin", "heading_cos"}
)

// bulletSlots is the most bullets that one tank can have in flight: no bullet is slower than 11,
// and no shot heats the gun by less than 1.
func (s *Settings) bulletSlots() int {
	return int(trig.Hypot(float64(s.rules.Width), float64(s.rules.Height))/11*s.rules.GunCoolingRate) + 1
}

func (s *Settings) stateSize() int {
	return len(s.Seats) * (len(tankFeatures) + s.bulletSlots()*len(bulletFeatures))
}

func (s *Settings) stateFeatures() (names []string) {
	for tank := range s.Seats {
		for _, name := range tankFeatures {
			names = append(names, fmt.Sprintf("tank%d.%s", tank, name))
		}
		for bullet := range s.bulletSlots() {
			for _, name := range bulletFeatures {
				names = append(names, fmt.Sprintf("tank%d.bullet%d.%s", tank, bullet, name))
			}
		}
	}
	return names
}

// writeState fills out with every tank and its bullets, newest first, going round the seats from the viewer's.
func (s *Settings) writeState(out []float32, w *engine.World, viewer int) {
	clear(out)
	across := func(at float64, size int) float64 { return 2*at/float64(size) - 1 }
	each := len(out) / len(w.Tanks)
	for i := range w.Tanks {
		seat := (viewer + i) % len(w.Tanks)
		t := &w.Tanks[seat]
		sin, cos := trig.Sincos(t.Heading)
		gunSin, gunCos := trig.Sincos(t.GunHeading)
		radarSin, radarCos := trig.Sincos(t.RadarHeading)
		tank := [len(tankFeatures)]float64{
			oneIf(t.Alive()), oneIf(t.Allied(&w.Tanks[viewer])), across(t.X, s.rules.Width),
			across(t.Y, s.rules.Height),
			sin, cos, gunSin, gunCos, radarSin, radarCos, t.Velocity / 8, t.Energy / policy.EnergyUnit, t.GunHeat,
		}
		slots := policy.Put(out[i*each:][:each], tank[:])
		for j := len(w.Bullets) - 1; j >= 0 && len(slots) > 0; j-- {
			if b := &w.Bullets[j]; b.Seat == seat {
				sin, cos := trig.Sincos(b.Heading)
				bullet := [len(bulletFeatures)]float64{
					b.Power / 3,
					across(b.X, s.rules.Width),
					across(b.Y, s.rules.Height),
					sin,
					cos,
				}
				slots = policy.Put(slots, bullet[:])
			}
		}
	}
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
