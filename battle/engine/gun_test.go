package engine

import (
	"math"
	"testing"
)

func TestShots(t *testing.T) {
	for _, c := range []struct {
		name                      string
		energy, heat, asked, want float64
	}{
		{"a cold gun fires", 100, 0, 2, 2},
		{"a hot gun does not fire", 100, 0.1, 2, 0},
		{"a disabled tank does not fire", 0, 0, 2, 0},
		{"power is at most 3", 100, 0, math.Inf(1), 3},
		{"no power fires the least", 100, 0, -5, 0.1},
		{"a weak tank fires what it has", 0.05, 0, 3, 0.05},
		{"NaN fires nothing", 100, 0, math.NaN(), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newField(facingOff)
			f.Tanks[0].Energy, f.Tanks[0].GunHeat = c.energy, c.heat
			expect(t, "accepted by the helm", f.helm(0).SetFire(c.asked), c.want > 0)
			f.step(Orders{Given: GivenPower, Power: c.asked})
			fired := 0.0
			for _, b := range f.Bullets {
				fired += b.Power
			}
			expect(t, "power", fired, c.want)
			expect(t, "energy", f.Tanks[0].Energy, c.energy-c.want)
		})
	}
}

func TestAHitCostsTheVictimAndRepaysTheShooter(t *testing.T) {
	f := newField(facingOff)
	f.helm(0).SetFire(3)
	f.play(20)
	expect(t, "shooter's energy", f.Tanks[0].Energy, 100-3+9)
	expect(t, "victim's energy", f.Tanks[1].Energy, 100-16)
	expect(t, "record", f.Tanks[0].Record, Record{Shots: 1, Hits: 1})
	expect(t, "score", f.Score(0), Score{BulletDamage: 16})
	expect(t, "bearing", math.Round(Deg(f.eventsOf(1, HitByBullet)[0].Bearing)), -90)
}

func TestFireAssistNeedsABasicTankWithItsRadarOnItsGun(t *testing.T) {
	for _, c := range []struct {
		advanced, scanned bool
		assist, want      float64
	}{{false, true, 1, 1}, {true, true, 1, east}, {false, false, 1, east}, {false, true, math.NaN(), east}} {
		f := newField(facingOff, func(s *Setup) { s.Seats[0].Advanced = c.advanced })
		f.step(Orders{Scan: c.scanned})
		f.step(Orders{Given: GivenPower | GivenAssist, Power: 1, Assist: c.assist})
		expect(t, "heading", f.Bullets[0].Heading, c.want)
	}
}

func TestATanksOwnBulletsPassThroughEachOther(t *testing.T) {
	f := newField([]Start{{30, 30, 1}, {50, 500, north}}, func(s *Setup) { s.GunCoolingRate = 0.7 })
	f.helm(0).SetFire(3)
	f.play(3)
	f.helm(0).SetFire(0.1)
	f.play(100)
	expect(t, "collisions", f.count(0, BulletHitBullet), 0)
	expect(t, "misses", f.count(0, BulletMissed), 2)
}

func TestEnemiesBulletsDestroyEachOther(t *testing.T) {
	f := newField([]Start{{100, 300, east}, {300, 100, north}})
	for seat := range 2 {
		f.helm(seat).SetFire(1)
	}
	f.play(13)
	expect(t, "bullets left", len(f.Bullets), 0)
	for seat := range 2 {
		expect(t, "events", len(f.heard[seat]), 1)
		e := f.eventsOf(seat, BulletHitBullet)[0]
		expect(t, "owners", [2]int{e.Bullet.Seat, e.Other.Seat}, [2]int{seat, 1 - seat})
	}
}

func TestATankThatNeverScansLearnsNothingOfItsEnemy(t *testing.T) {
	f := newField([]Start{{100, 300, north}, {300, 300, west}})
	for range 200 {
		f.helm(0).SetFire(1)
		f.helm(0).SetTurnRadarRight(1)
		f.play(1)
	}
	expect(t, "the enemy fired and scanned", f.Tanks[0].Fired > 0 && f.count(0, ScannedRobot) > 0, true)
	expect(t, "events", len(f.heard[1]), 0)
}
