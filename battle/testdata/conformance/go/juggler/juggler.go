package main

import (
	"math"
	"strconv"
	"strings"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

var (
	strideText, _ = gunheat.ReadText("stride.txt")
	stride, _     = strconv.ParseFloat(strings.TrimSpace(strideText), 64)
)

type Juggler struct {
	gunheat.AdvancedRobot
	way      float64
	lastShot int
}

func main() { gunheat.Play(func() *Juggler { return &Juggler{way: 1} }) }

func (j *Juggler) Run() {
	j.SetColors(0x102030, 0x405060, 0x708090)
	j.SetBulletColor(0xffee00)
	j.SetEventPriority(gunheat.TypeHitWall, j.GetEventPriority(gunheat.TypeHitWall)+40)
	j.SetAdjustRadarForGunTurn(true)
	j.AddCustomEvent(&gunheat.Condition{Name: "timer", Priority: 60, Test: func() bool { return j.Time()%37 == 0 }})
	j.SendToOwner("ready")
	for {
		if j.AdjustRadarForRobotTurn() {
			j.SetMaxVelocity(gunheat.MaxVelocity - 1)
		} else {
			j.SetMaxVelocity(1)
		}
		j.SetMaxTurnRate(gunheat.TurnRate(j.Velocity()) - 1)
		j.SetTurnRadarLeft(math.Inf(1))
		j.SetBack(j.way * 40 * stride)
		j.SetTurnLeftRadians(0.8)
		j.WaitFor(func() bool { return j.TurnRemaining() == 0 })
		j.SetStop()
		j.Execute()
		j.SetResume()
		j.WaitFor(func() bool { return math.Abs(j.DistanceRemaining()) < 20 })
	}
}

func (j *Juggler) OnStatus(e gunheat.StatusEvent) {
	if e.Time%100 == 0 {
		j.SetDebugProperty("energy", strconv.Itoa(int(e.Status.Energy)))
	}
}

func (j *Juggler) OnCustomEvent(e gunheat.CustomEvent) {
	print(e.Condition.Name, " at ", e.Time, ": ", len(j.AllEvents()), " queued, ", len(j.ScannedRobotEvents()), " scans\n")
	if e.Time > 300 {
		j.RemoveCustomEvent(e.Condition)
	}
	if e.Time%2 == 0 {
		j.ClearAllEvents()
	}
	if flying, ok := j.FindBullet(j.lastShot); ok {
		j.SetTurnRight(flying.X/100 + flying.Velocity)
	}
}

func (j *Juggler) OnScannedRobot(e gunheat.ScannedRobotEvent) {
	j.SetInterruptible(true)
	direction := gunheat.NormalAbsoluteAngle(j.HeadingRadians() + e.BearingRadians)
	j.SetTurnRadarRightRadians(2 * gunheat.NormalRelativeAngle(direction-j.RadarHeadingRadians()))
	j.SetTurnGunRight(gunheat.NormalRelativeAngleDegrees(j.Heading()+e.Bearing-j.GunHeading()) + e.Velocity/4)
	shot, fired := j.SetFireBullet(gunheat.BulletSpeed(e.Distance/200) / 8)
	if fired {
		j.lastShot = shot.ID
	}
	if gunheat.IsNear(j.GunHeat(), gunheat.GunHeat(shot.Power)) {
		j.SetTurnLeft(3)
	}
	j.Execute()
	j.Execute()
	j.SetTurnRadarRight(gunheat.NormalNearAbsoluteAngleDegrees(-89.999999))
}

func (j *Juggler) OnHitWall(gunheat.HitWallEvent) {
	j.way = -j.way
	j.Ahead(j.way * (10 + gunheat.WallHitDamage(-8)))
}

func (j *Juggler) OnBulletHit(e gunheat.BulletHitEvent) {
	gain := gunheat.BulletDamage(e.Bullet.Power) + gunheat.BulletHitBonus(e.Bullet.Power)
	println("hit", e.Name, "("+e.Bullet.Victim+") for", int(gain))
}

func (j *Juggler) OnBulletMissed(e gunheat.BulletMissedEvent) {
	angles := gunheat.NormalNearAbsoluteAngle(-e.Bullet.HeadingRadians) + gunheat.TurnRateRadians(2)
	j.SetTurnGunLeft(angles + gunheat.NormalAbsoluteAngleDegrees(-e.Bullet.Heading)/100)
}

func (j *Juggler) OnBulletHitBullet(e gunheat.BulletHitBulletEvent) {
	println("bullet", e.Bullet.ID, "met one of", e.HitBullet.Name)
}

func (j *Juggler) OnPaint(g gunheat.Graphics) {
	if j.Time()%50 != 0 {
		return
	}
	g.SetColor(0x00ff00)
	g.DrawLine(0, 0, j.X(), j.Y())
	g.FillCircle(j.X(), j.Y(), 5)
	g.DrawRect(1, 2, 3, 4)
	g.DrawArc(j.X(), j.Y(), 50, j.Heading(), 30)
	g.DrawString("Zoë 戦車", 10, 20)
}
