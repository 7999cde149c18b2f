package engine

import (
	"math"
	"testing"
)

func TestCommandsShowAtOnceAndTheFirstShotWins(t *testing.T) {
	f := newField(facingOff)
	h := f.helm(0)
	h.SetAhead(50)
	expect(t, "first shot", h.SetFire(2), true)
	expect(t, "second shot", h.SetFire(3), false)
	expect(t, "readings", [3]float64{h.DistanceRemaining, h.Energy, h.GunHeat}, [3]float64{50, 98, 1.4})
	promised := h.Shot()
	f.play(1)
	promised.X += 14
	expect(t, "bullet", f.Bullets[0].Bullet, promised)
}

func TestCommandsHandedInLateStillCount(t *testing.T) {
	f := newField(facingOff)
	f.helm(0).SetAhead(50)
	f.helm(0).SetFire(2)
	f.step()
	h := f.helm(0)
	expect(t, "readings", [2]float64{h.DistanceRemaining, h.Energy}, [2]float64{50, 98})
	f.play(1)
	expect(t, "tank", [2]float64{f.Tanks[0].DistanceRemaining, f.Tanks[0].Energy}, [2]float64{49, 98})
}

func TestADisabledTankTurnsOnlyItsGunAndRadar(t *testing.T) {
	f := newField(facingOff)
	f.Tanks[0].Energy = 0
	f.step(
		Orders{
			Given:     GivenDistance | GivenTurn | GivenGunTurn | GivenRadarTurn,
			Distance:  9,
			Turn:      1,
			GunTurn:   0.25,
			RadarTurn: 0.25,
		},
	)
	expect(
		t,
		"tank",
		f.Tanks[0].Readings,
		Readings{X: 100, Y: 300, Heading: east, GunHeading: east + 0.25, RadarHeading: east + 0.5},
	)
}

func TestResumeTakesUpWhatStopSaved(t *testing.T) {
	f := newField(facingOff)
	h := f.helm(0)
	h.SetAhead(50)
	h.Stop(false)
	h.Resume()
	expect(t, "a round's first stop saves nothing", h.DistanceRemaining, 0)

	h.SetAhead(50)
	h.Stop(false)
	expect(t, "stopped", h.DistanceRemaining, 0)
	f.play(1)
	f.Tanks[0].Energy = 0
	f.helm(0).Resume()
	f.play(1)
	expect(t, "resumed, even with no energy", f.Tanks[0].DistanceRemaining, 49)
}

func TestNaNLeavesLimitsAloneAndTurnsNothing(t *testing.T) {
	f := newField([]Start{{100, 100, north}, {300, 300, north}})
	h := f.helm(0)
	h.SetMaxVelocity(-2)
	h.SetMaxTurnRate(0.125)
	for _, command := range []func(float64){h.SetMaxVelocity, h.SetMaxTurnRate, h.SetTurnRight, h.SetTurnGunRight, h.SetTurnRadarRight} {
		command(math.NaN())
	}
	f.play(1)
	f.step(
		Orders{
			Given:       GivenMaxVelocity | GivenMaxTurnRate | GivenGunTurn,
			MaxVelocity: math.NaN(),
			MaxTurnRate: math.NaN(),
			GunTurn:     math.NaN(),
		},
	)
	expect(t, "tank", f.Tanks[0].Readings, Readings{X: 100, Y: 100, Energy: 100})
	expect(t, "limits", [2]float64{f.Tanks[0].maxVelocity, f.Tanks[0].maxTurnRate}, [2]float64{2, 0.125})
}

func TestAdjustingTheRadarForTheGunCoversTheBodyUntilThatIsSet(t *testing.T) {
	var h Helm
	h.SetAdjustRadarForGunTurn(true)
	expect(t, "never set", h.Adjust, RadarForGun|RadarForBody)
	h.SetAdjustRadarForRobotTurn(false)
	h.SetAdjustRadarForGunTurn(true)
	expect(t, "set", h.Adjust, RadarForGun)
}
