package engine

import (
	"math"
	"slices"
	"testing"
)

func TestSpeedChanges(t *testing.T) {
	for _, c := range []struct {
		name               string
		velocity, distance float64
		want               []float64
	}{
		{"reversing from rest gains 1 a tick", 0, -1000, []float64{-1, -2, -3, -4, -5, -6, -7, -8, -8}},
		{"reversing at full speed brakes by 2 first", 8, -1000, []float64{6, 4, 2, 0, -1}},
		{"reversing at speed 1 brakes for half a tick", 1, -1000, []float64{-0.5, -1.5}},
		{"a tank that brakes through zero drives back", 7, 0, []float64{5, 3, 1, -0.5}},
		{"a tank that cannot stop in time stays past its goal", 8, 0, []float64{6, 4, 2, 0, 0}},
		{"a short drive ends on the spot", 0, 6, []float64{1, 2, 2.5, 0.5, 0}},
		{"the largest distance is as good as infinity", 7, math.MaxFloat64, []float64{8, 8}},
		{"a NaN distance counts as 0", 8, math.NaN(), []float64{6, 4, 2, 0, 0}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newField([]Start{{400, 300, east}, {50, 50, north}})
			f.Tanks[0].Velocity = c.velocity
			f.helm(0).SetAhead(c.distance)
			var got []float64
			for range c.want {
				f.play(1)
				got = append(got, f.Tanks[0].Velocity)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestATankToldToStopRestsAtExactlyZero(t *testing.T) {
	for speed := -8.0; speed <= 8; speed += 0.1 {
		f := newField([]Start{{400, 300, east}, {50, 50, north}})
		f.Tanks[0].Velocity = speed
		f.play(20)
		expect(t, "velocity", f.Tanks[0].Velocity, 0)
	}
}

func TestAFastTankTurnsSlowly(t *testing.T) {
	f := newField([]Start{{400, 100, north}, {50, 50, north}})
	f.Tanks[0].Velocity = 8
	for seat := range 2 {
		f.helm(seat).SetTurnRight(1)
	}
	f.play(1)
	expect(t, "turn at full speed", math.Round(Deg(f.Tanks[0].Heading)), 4)
	expect(t, "turn at rest", f.Tanks[1].Heading, Rad(10))
}

func TestAnAdjustedGunKeepsItsAimWhileTheBodyTurns(t *testing.T) {
	f := newField([]Start{{400, 100, north}, {50, 50, north}})
	f.helm(0).SetAdjustGunForRobotTurn(true)
	for seat := range 2 {
		f.helm(seat).SetTurnRight(Rad(10))
	}
	f.play(1)
	expect(t, "adjusted gun", f.Tanks[0].GunHeading, 0)
	expect(t, "plain gun", f.Tanks[1].GunHeading, Rad(10))
}

func TestEachWallAndCornerIsHitOnce(t *testing.T) {
	for eighth := range 8 {
		f := newField(
			[]Start{{300, 300, Rad(45 * float64(eighth))}, {400, 100, north}},
			func(s *Setup) { s.Width = 600 },
		)
		tank := &f.Tanks[0]
		f.helm(0).SetAhead(1000)
		f.play(80)
		expect(t, "hits", f.count(0, HitWall), 1)
		expect(t, "velocity", tank.Velocity, 0)
		expect(t, "energy", tank.Energy, 97)
		expect(t, "distance from the middle", max(math.Abs(tank.X-300), math.Abs(tank.Y-300)), 282)

		if eighth%2 == 0 {
			f.helm(0).SetTurnRight(pi / 2)
			f.play(10)
			f.helm(0).SetAhead(100)
			f.play(30)
			expect(t, "hits after driving along the wall", f.count(0, HitWall), 1)
		}
	}
}

func TestWallsDoNotHurtABasicTank(t *testing.T) {
	f := newField([]Start{{400, 300, north}, {50, 50, north}}, func(s *Setup) { s.Seats[0].Advanced = false })
	f.helm(0).SetAhead(1000)
	f.play(60)
	expect(t, "hits", f.count(0, HitWall), 1)
	expect(t, "energy", f.Tanks[0].Energy, 100)
}

func TestRammingHurtsBothAndPaysTheRammer(t *testing.T) {
	f := newField(facingOff)
	f.helm(0).SetAhead(500)
	f.play(40)
	for seat, myFault := range []bool{true, false} {
		expect(t, "collisions", f.count(seat, HitRobot), 1)
		expect(t, "my fault", f.eventsOf(seat, HitRobot)[0].MyFault, myFault)
		expect(t, "energy", f.Tanks[seat].Energy, 99.4)
	}
	expect(t, "rammer's score", f.Score(0), Score{RamDamage: 1.2})
	expect(t, "victim's score", f.Score(1), Score{})
}

func TestAfterARamBulletsHitWhereTheTankIsNotWhereItWas(t *testing.T) {
	// The rammer spans x from 82 to 118, and reached 126 before it was put back.
	for x, hits := range map[float64]int{84: 1, 120: 0} {
		f := newField([]Start{{100, 300, east}, {140, 300, north}, {x, 250, north}})
		f.Tanks[0].Velocity = 8
		f.helm(0).SetAhead(100)
		f.helm(2).SetFire(1)
		f.play(1)
		expect(t, "state", f.Tanks[0].State, Rammed)
		f.play(5)
		expect(t, "hits", f.count(0, HitByBullet), hits)
	}
}
