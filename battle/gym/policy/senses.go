package policy

import (
	"cmp"
	"math"
	"slices"

	"github.com/gunheat/gunheat/battle/engine/trig"
)

// Senses is a tank's memory of one round. It takes in only what a bot is told, and the order of
// one tick's events makes no difference to it.
type Senses struct {
	Interface
	width, height float64
	tank          Tank
	// contacts has enemies first, and the nearest first, as of the latest Feel.
	contacts []contact
	// shocks covers the time since the last observation.
	shocks shocks
}

// shocks are the hits and collisions that a tank has felt.
type shocks struct {
	powerTaken, hitHeading, powerLanded float64
	wall, ram, missed                   bool
}

// Scan is another tank as the radar reports it.
type Scan struct {
	// ID tells tanks apart.
	ID   int
	Ally bool
	// Bearing is from the scanner's body.
	Bearing, Distance, Energy, Heading, Velocity float64
}

// contact is another tank where it was last seen.
type contact struct {
	Scan
	// fresh says that Feel has not yet worked out where the scanned tank is.
	fresh          bool
	seenAt         int
	x, y           float64
	turn, turnRate float64
	// energyDrop is since the last observation.
	energyDrop float64
	// direction and distance are from where the own tank is now.
	direction, distance float64
}

// NewSenses begins a round on a field of that size.
func NewSenses(i Interface, width, height float64) *Senses {
	return &Senses{Interface: i, width: width, height: height}
}

// Scanned notes a sighting.
func (s *Senses) Scanned(scan Scan) {
	for i := range s.contacts {
		if c := &s.contacts[i]; c.ID == scan.ID {
			c.energyDrop += c.Energy - scan.Energy
			c.Scan, c.turn, c.fresh = scan, wrap(scan.Heading-c.Heading), true
			return
		}
	}
	s.contacts = append(s.contacts, contact{Scan: scan, fresh: true})
}

// Died forgets another tank.
func (s *Senses) Died(id int) {
	s.contacts = slices.DeleteFunc(s.contacts, func(c contact) bool { return c.ID == id })
}

// HitByBullet notes a bullet that flew on that heading.
func (s *Senses) HitByBullet(power, heading float64) {
	s.shocks.powerTaken += power
	s.shocks.hitHeading = heading
}

// BulletHit notes that an own bullet hit a tank.
func (s *Senses) BulletHit(power float64) { s.shocks.powerLanded += power }

// BulletMissed notes that an own bullet hit a wall.
func (s *Senses) BulletMissed() { s.shocks.missed = true }

// HitWall notes that the tank hit a wall.
func (s *Senses) HitWall() { s.shocks.wall = true }

// HitTank notes a collision, whoever's fault it was.
func (s *Senses) HitTank() { s.shocks.ram = true }

// Feel takes in the tank as a round starts, and after each tick's events.
func (s *Senses) Feel(t Tank) {
	s.tank = t
	for i := range s.contacts {
		c := &s.contacts[i]
		if !c.fresh {
			dx, dy := c.x-t.X, c.y-t.Y
			c.direction, c.distance = trig.Atan2(dx, dy), math.Sqrt(mul(dx, dx)+mul(dy, dy))
			continue
		}
		c.direction, c.distance = t.Heading+c.Bearing, c.Distance
		sin, cos := trig.Sincos(c.direction)
		c.x, c.y = t.X+mul(c.Distance, sin), t.Y+mul(c.Distance, cos)
		c.turnRate = c.turn / float64(max(t.Tick-c.seenAt, 1))
		c.seenAt, c.fresh = t.Tick, false
	}
	if len(s.contacts) > 1 {
		slices.SortFunc(s.contacts, func(a, b contact) int {
			return cmp.Or(
				cmp.Compare(oneIf(a.Ally), oneIf(b.Ally)),
				cmp.Compare(a.distance, b.distance),
				cmp.Compare(a.x, b.x),
				cmp.Compare(a.y, b.y),
			)
		})
	}
}

// target is the nearest enemy known, or nil.
func (s *Senses) target() *contact {
	if len(s.contacts) == 0 || s.contacts[0].Ally {
		return nil
	}
	return &s.contacts[0]
}
