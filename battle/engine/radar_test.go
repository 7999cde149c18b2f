package engine

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRadar(t *testing.T) {
	for _, c := range []struct {
		name     string
		distance float64
		droid    bool
		orders   Orders
		scans    int
	}{
		{"a still tank sees nothing", 200, false, Orders{}, 0},
		{"a still tank sees along a line if it asks to", 200, false, Orders{Scan: true}, 1},
		{"a moving tank scans unasked", 200, false, Orders{Given: GivenDistance, Distance: 1}, 1},
		{"a droid has no radar", 200, true, Orders{Scan: true}, 0},
		{"a box just in range is seen", 1217, false, Orders{Scan: true}, 1},
		{"a box just out of range is not", 1219, false, Orders{Scan: true}, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newField(
				[]Start{{100, 300, east}, {100 + c.distance, 300, north}},
				func(s *Setup) { s.Width, s.Seats[0].Droid = 2000, c.droid },
			)
			f.step(c.orders)
			expect(t, "scans", f.count(0, ScannedRobot), c.scans)
		})
	}
}

func TestAGlanceNeverDisagreesWithTheExactTest(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...float64) float64 { return options[chance.IntN(len(options))] }
	around := func(size float64) float64 { return (2*chance.Float64() - 1) * size }
	sure := map[bool]int{}
	for range 500_000 {
		scanner := Tank{radarWas: pick(chance.Float64()*2*pi, chance.Float64()*2*pi, north, east, south, west)}
		scanner.RadarSweep = pick(0, around(1e-9), around(0.05), around(Rad(75)), Rad(75), -Rad(75))
		scanner.RadarHeading = WrapAbs(scanner.radarWas + scanner.RadarSweep)
		scanner.bodyDirection, scanner.radarDirection = directionOf(0), directionOf(0)
		at := point{2500 + around(1000), 2500 + around(1000)}

		// Most boxes lie near an edge, the tip or the rim.
		towards := directionOf(pick(scanner.radarWas, scanner.RadarHeading, scanner.radarWas+around(pi)))
		distance := pick(0, 1200, chance.Float64()*1300)
		var other Tank
		other.X, other.Y = at.x+distance*towards.x+pick(
			around(40),
			18,
			-18,
		), at.y+distance*towards.y+pick(
			around(40),
			18,
			-18,
		)
		other.refreshBox()

		var beam beam
		beam.follow(&scanner)
		if seen, isSure := beam.quickTest(point{other.X - at.x, other.Y - at.y}); isSure {
			sure[seen]++
			if seen != newSector(at, scanner.radarWas, scanner.RadarSweep).touches(&other.box) {
				t.Fatalf(
					"from %v, sweeping %v from %v, a glance at %+v says %v",
					at,
					scanner.RadarSweep,
					scanner.radarWas,
					other.box,
					seen,
				)
			}
		}
	}
	if min(sure[true], sure[false]) < 50_000 {
		t.Errorf("glances were rarely sure: %v", sure)
	}
}

func TestWrappingShortCutsAreExact(t *testing.T) {
	for turns := -5.0; turns <= 5; turns += 0.125 {
		at := turns * 2 * pi
		for _, angle := range []float64{at, math.Nextafter(at, 99), math.Nextafter(at, -99), at + 0.1} {
			expect(t, "bits", math.Float64bits(withinTurn(angle)), math.Float64bits(math.Mod(angle, 2*pi)))
		}
	}
}
