package gym

import (
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/gym/policy"
)

// components are the parts of a reward. Each is a running total here, and a step reports its change.
var components = [...]string{
	"bullet_damage", "bullet_bonus", "ram_damage", "ram_bonus", "survival", "last_survivor",
	"enemy_score", "ally_score", "energy", "win", "death",
}

// An outcome is an agent's share of a step: these, and then the change in each component.
const (
	terminatedAt = iota
	truncatedAt
	tickAt
	componentsAt
	outcomeSize = componentsAt + len(components)
)

// agent steers one seat for the learner. It does the work that the pilot and the runner do for an exported policy.
type agent struct {
	seat   int
	helm   engine.Helm
	senses *policy.Senses
	totals [len(components)]float64
}

func newAgent(s *Settings, w *engine.World, seat int) agent {
	a := agent{seat: seat, senses: policy.NewSenses(s.Interface, float64(s.rules.Width), float64(s.rules.Height))}
	a.helm.Reset()
	a.sense(w)
	a.helm.SetAdjustGunForRobotTurn(true)
	a.helm.SetAdjustRadarForGunTurn(true)
	a.totals = a.tally(w)
	return a
}

func (a *agent) playing(w *engine.World) bool { return w.DecidedAt == 0 && w.Tanks[a.seat].Alive() }

func (a *agent) command(action []float32, orders *engine.Orders) {
	c, h := a.senses.Command(action), &a.helm
	h.SetAhead(c.Ahead)
	h.SetMaxVelocity(c.MaxVelocity)
	h.SetTurnRight(c.Turn)
	h.SetTurnGunRight(c.TurnGun)
	h.SetTurnRadarRight(c.TurnRadar)
	if c.Power > 0 {
		h.SetFire(c.Power)
	}
	h.HandIn(orders)
}

// sense passes on only the seat's own events and readings.
func (a *agent) sense(w *engine.World) {
	t, events := &w.Tanks[a.seat], w.Events(a.seat)
	for i := range events {
		e := &events[i]
		switch e.Type {
		case engine.ScannedRobot:
			a.senses.Scanned(policy.Scan{
				ID: e.Seat, Ally: t.Allied(&w.Tanks[e.Seat]),
				Bearing: e.Bearing, Distance: e.Distance, Energy: e.Energy, Heading: e.Heading, Velocity: e.Velocity,
			})
		case engine.RobotDeath:
			a.senses.Died(e.Seat)
		case engine.HitByBullet:
			a.senses.HitByBullet(e.Bullet.Power, e.Bullet.Heading)
		case engine.BulletHit:
			a.senses.BulletHit(e.Bullet.Power)
		case engine.BulletMissed:
			a.senses.BulletMissed()
		case engine.HitWall:
			a.senses.HitWall()
		case engine.HitRobot:
			a.senses.HitTank()
		}
	}
	a.helm.Observe(t)
	a.senses.Feel(policy.Tank{
		X: t.X, Y: t.Y, Heading: t.Heading, GunHeading: t.GunHeading, RadarHeading: t.RadarHeading,
		Velocity: t.Velocity, Energy: t.Energy, GunHeat: t.GunHeat, Tick: w.Tick, Others: w.Others(a.seat),
	})
}

func (a *agent) tally(w *engine.World) [len(components)]float64 {
	t := &w.Tanks[a.seat]
	var enemyScore, enemies, allyScore, allies float64
	won := t.Winner
	for seat := range w.Tanks {
		other := &w.Tanks[seat]
		switch {
		case other == t:
		case t.Allied(other):
			allyScore += w.Score(seat).Total()
			allies++
			won = won || other.Winner
		default:
			enemyScore, enemies = enemyScore+w.Score(seat).Total(), enemies+1
		}
	}
	s := w.Score(a.seat)
	return [...]float64{
		s.BulletDamage, s.BulletBonus, s.RamDamage, s.RamBonus, s.Survival, s.LastSurvivor,
		enemyScore / enemies, allyScore / max(allies, 1), t.Energy, oneIf(won), oneIf(!t.Alive()),
	}
}

func (a *agent) writeOutcome(out []float32, w *engine.World, outOfTime bool) {
	playing, totals := a.playing(w), a.tally(w)
	out[terminatedAt] = float32(oneIf(!playing))
	out[truncatedAt] = float32(oneIf(playing && outOfTime))
	out[tickAt] = float32(w.Tick)
	for i, total := range totals {
		out[componentsAt+i] = float32(total - a.totals[i])
	}
	a.totals = totals
}
