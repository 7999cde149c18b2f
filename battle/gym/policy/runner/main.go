// Runner is the bot that plays an exported policy, which it reads from its data file. Package assets
// builds it for WebAssembly.
package main

import (
	"github.com/gunheat/gunheat/battle/gym/policy"
	gunheat "github.com/gunheat/gunheat/sdk/go"
)

type bot struct {
	gunheat.TeamRobot
	network *policy.Network
	senses  *policy.Senses
	// others holds the lasting part of each named tank's scans.
	others  map[string]policy.Scan
	decided bool
}

func main() {
	file, err := gunheat.ReadData(policy.FileName)
	if err != nil {
		panic(err.Error())
	}
	network, err := policy.ReadNetwork(file)
	if err != nil {
		panic(err.Error())
	}
	gunheat.Play(func() *bot { return &bot{network: network, others: map[string]policy.Scan{}} })
}

// Run keeps the environments' timing, and like them gives no orders once the round is decided.
func (b *bot) Run() {
	b.senses = policy.NewSenses(b.network.Interface, b.BattleFieldWidth(), b.BattleFieldHeight())
	observation, action := make([]float32, b.network.ObservationSize()), make([]float32, len(b.network.Controls()))
	b.SetAdjustGunForRobotTurn(true)
	b.SetAdjustRadarForGunTurn(true)
	for tick := 0; !b.decided; tick++ {
		b.senses.Feel(policy.Tank{
			X:            b.X(),
			Y:            b.Y(),
			Heading:      b.HeadingRadians(),
			GunHeading:   b.GunHeadingRadians(),
			RadarHeading: b.RadarHeadingRadians(),
			Velocity:     b.Velocity(),
			Energy:       b.Energy(),
			GunHeat:      b.GunHeat(),
			Tick:         b.Time(),
			Others:       b.Others(),
		})
		if tick%b.network.TicksPerStep == 0 {
			b.senses.Observe(observation)
			b.network.Act(observation, action)
		}
		b.give(b.senses.Command(action))
		b.Execute()
	}
}

func (b *bot) give(c policy.Commands) {
	b.SetAhead(c.Ahead)
	b.SetMaxVelocity(c.MaxVelocity)
	b.SetTurnRightRadians(c.Turn)
	b.SetTurnGunRightRadians(c.TurnGun)
	b.SetTurnRadarRightRadians(c.TurnRadar)
	if c.Power > 0 {
		b.SetFire(c.Power)
	}
}

func (b *bot) other(name string) policy.Scan {
	scan, known := b.others[name]
	if !known {
		scan = policy.Scan{ID: len(b.others), Ally: b.IsTeammate(name)}
		b.others[name] = scan
	}
	return scan
}

func (b *bot) OnScannedRobot(e gunheat.ScannedRobotEvent) {
	scan := b.other(e.Name)
	scan.Bearing, scan.Distance, scan.Energy = e.BearingRadians, e.Distance, e.Energy
	scan.Heading, scan.Velocity = e.HeadingRadians, e.Velocity
	b.senses.Scanned(scan)
}

func (b *bot) OnHitByBullet(e gunheat.HitByBulletEvent) {
	b.senses.HitByBullet(e.Power, e.HeadingRadians)
}

func (b *bot) OnRobotDeath(e gunheat.RobotDeathEvent)   { b.senses.Died(b.other(e.Name).ID) }
func (b *bot) OnBulletHit(e gunheat.BulletHitEvent)     { b.senses.BulletHit(e.Bullet.Power) }
func (b *bot) OnBulletMissed(gunheat.BulletMissedEvent) { b.senses.BulletMissed() }
func (b *bot) OnHitWall(gunheat.HitWallEvent)           { b.senses.HitWall() }
func (b *bot) OnHitRobot(gunheat.HitRobotEvent)         { b.senses.HitTank() }
func (b *bot) OnRoundEnded(gunheat.RoundEndedEvent)     { b.decided = true }
