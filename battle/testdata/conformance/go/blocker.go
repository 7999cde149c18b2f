package main

import (
	"fmt"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

var wounds int

type Blocker struct {
	gunheat.Robot
	sightings int
}

func main() { gunheat.Play(func() *Blocker { return &Blocker{} }) }

func (b *Blocker) Run() {
	fmt.Printf("round %d of %d as %s, wounds %d\n", b.RoundNum(), b.NumRounds(), b.Name(), wounds)
	b.SetAdjustGunForRobotTurn(b.RoundNum() == 1)
	b.TurnLeft(float64(wounds % 50))
	for {
		b.Ahead(float64(90 + b.Others()))
		b.TurnGunLeftRadians(2)
		b.Back(b.Width())
		b.TurnRadarRight(10)
		b.TurnRadarLeft(10)
		b.TurnRight(b.X()/20 + b.Y()/b.BattleFieldHeight())
	}
}

func (b *Blocker) OnScannedRobot(e gunheat.ScannedRobotEvent) {
	// Calling the handler that this one hides must not turn this one off.
	b.Robot.OnScannedRobot(e)
	b.sightings++
	b.Stop()
	if e.Energy > 50 {
		b.Fire(2.5)
	} else {
		b.Fire(1)
	}
	if b.sightings%4 != 0 {
		b.Scan()
	}
	b.Resume()
}

func (b *Blocker) OnHitByBullet(e gunheat.HitByBulletEvent) {
	wounds += 1 + e.Bullet.ID
	b.StopWith(true)
	b.TurnRight(e.Bearing/4 + e.Power)
	b.Resume()
}

func (b *Blocker) OnHitWall(e gunheat.HitWallEvent) { b.TurnRightRadians(e.BearingRadians + 2.5) }

func (b *Blocker) OnHitRobot(e gunheat.HitRobotEvent) {
	if e.MyFault {
		b.Back(30)
	} else {
		b.DoNothing()
	}
}

func (b *Blocker) OnWin(gunheat.WinEvent) {
	for {
		b.TurnGunRight(30)
	}
}

func (b *Blocker) OnDeath(gunheat.DeathEvent) {
	wounds += 7
	b.Ahead(1)
	wounds += 1000
}

func (b *Blocker) OnRoundEnded(e gunheat.RoundEndedEvent) {
	fmt.Printf("round %d took %d of %d, sightings %d\n", e.Round, e.Turns, e.TotalTurns, b.sightings)
}

func (b *Blocker) OnBattleEnded(e gunheat.BattleEndedEvent) {
	fmt.Printf("rank %d, score %d\n", e.Rank, e.Score)
}
