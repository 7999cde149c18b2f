package engine

// Walker is shown each value of a world in a fixed order, and may replace it. One walk thus serves
// to save a world, to restore one, and to list its fields.
type Walker interface {
	// Enter says that the following values belong to an item of a list.
	Enter(list string, index int)
	Float(name string, value *float64)
	// Int is given the range that a replacement must keep to.
	Int(name string, value *int, low, high int)
}

const (
	anyCount = 1<<31 - 1
	// maxListed is far more bullets or impacts than a field can hold.
	maxListed = 1 << 15
)

// Walk covers all that later ticks and the latest tick's frame depend on, beyond the setup.
func (w *World) Walk(v Walker) {
	v.Int("round", &w.Round, -1, anyCount)
	v.Int("tick", &w.Tick, 0, anyCount)
	v.Int("totalTicks", &w.TotalTicks, 0, anyCount)
	v.Int("decidedAt", &w.DecidedAt, 0, anyCount)
	v.Int("living", &w.living, 0, len(w.Tanks))
	v.Int("idleTicks", &w.idleTicks, 0, anyCount)
	v.Float("lostEnergy", &w.lostEnergy)
	walkLength(v, "bullets", &w.Bullets)
	walkLength(v, "impacts", &w.Impacts)
	last := len(w.Tanks) - 1
	for seat := range w.Tanks {
		v.Enter("tanks", seat)
		w.Tanks[seat].walk(v)
	}
	for i := range w.Bullets {
		v.Enter("bullets", i)
		w.Bullets[i].walk(v, last)
	}
	for i := range w.Impacts {
		v.Enter("impacts", i)
		impact := &w.Impacts[i]
		walkSmall(v, "type", &impact.Type, Explosion)
		v.Int("seat", &impact.Seat, 0, last)
		v.Int("other", &impact.Other, NoSeat, last)
		v.Float("x", &impact.X)
		v.Float("y", &impact.Y)
		v.Float("power", &impact.Power)
	}
	for i := range w.damageDone {
		v.Enter("ledger", i)
		v.Float("damage", &w.damageDone[i])
	}
}

// Restore is a walk that replaces the values, and then works out what follows from them.
func (w *World) Restore(v Walker) {
	w.Walk(v)
	for seat := range w.Tanks {
		t := &w.Tanks[seat]
		t.bodyDirection = directionOf(t.Heading)
		t.radarDirection = directionOf(t.RadarHeading)
		t.refreshBox()
	}
	for i := range w.Bullets {
		b := &w.Bullets[i]
		b.Victim = NoSeat
		b.perTick = launch(b.Bullet).perTick
	}
}

func (t *Tank) walk(v Walker) {
	v.Float("x", &t.X)
	v.Float("y", &t.Y)
	v.Float("heading", &t.Heading)
	v.Float("gunHeading", &t.GunHeading)
	v.Float("radarHeading", &t.RadarHeading)
	v.Float("velocity", &t.Velocity)
	v.Float("energy", &t.Energy)
	v.Float("gunHeat", &t.GunHeat)
	v.Float("distanceRemaining", &t.DistanceRemaining)
	v.Float("turnRemaining", &t.TurnRemaining)
	v.Float("gunTurnRemaining", &t.GunTurnRemaining)
	v.Float("radarTurnRemaining", &t.RadarTurnRemaining)
	v.Float("radarSweep", &t.RadarSweep)
	v.Float("maxVelocity", &t.maxVelocity)
	v.Float("maxTurnRate", &t.maxTurnRate)
	walkSmall(v, "state", &t.State, Dead)
	walkSmall(v, "adjust", &t.adjust, ^Adjust(0))
	v.Int("fired", &t.Fired, 0, anyCount)
	v.Int("diedAt", &t.diedAt, 0, anyCount)
	WalkBool(v, "winner", &t.Winner)
	WalkBool(v, "blocked", &t.blocked)
	WalkBool(v, "overshooting", &t.overshooting)
	WalkBool(v, "radarLocked", &t.radarLocked)
	WalkBool(v, "drained", &t.drained)
	WalkBool(v, "forfeited", &t.forfeited)
	v.Int("firsts", &t.Record.Firsts, 0, anyCount)
	v.Int("seconds", &t.Record.Seconds, 0, anyCount)
	v.Int("thirds", &t.Record.Thirds, 0, anyCount)
	v.Int("shots", &t.Record.Shots, 0, anyCount)
	v.Int("hits", &t.Record.Hits, 0, anyCount)
	t.roundScore.walk(v, "roundScore.")
	t.Record.Score.walk(v, "score.")
}

func (s *Score) walk(v Walker, of string) {
	v.Float(of+"survival", &s.Survival)
	v.Float(of+"lastSurvivor", &s.LastSurvivor)
	v.Float(of+"bulletDamage", &s.BulletDamage)
	v.Float(of+"bulletBonus", &s.BulletBonus)
	v.Float(of+"ramDamage", &s.RamDamage)
	v.Float(of+"ramBonus", &s.RamBonus)
}

func (b *FlyingBullet) walk(v Walker, lastSeat int) {
	v.Int("seat", &b.Seat, 0, lastSeat)
	v.Int("id", &b.ID, 0, anyCount)
	v.Float("x", &b.X)
	v.Float("y", &b.Y)
	v.Float("heading", &b.Heading)
	v.Float("power", &b.Power)
	v.Float("previousX", &b.previous.x)
	v.Float("previousY", &b.previous.y)
}

func walkLength[T any](v Walker, name string, list *[]T) {
	length := len(*list)
	v.Int(name, &length, 0, maxListed)
	if length != len(*list) {
		*list = make([]T, length)
	}
}

func walkSmall[T ~uint8](v Walker, name string, value *T, high T) {
	number := int(*value)
	v.Int(name, &number, 0, int(high))
	*value = T(number)
}

// WalkBool shows a Walker a flag, as 0 or 1.
func WalkBool(v Walker, name string, value *bool) {
	number := 0
	if *value {
		number = 1
	}
	v.Int(name, &number, 0, 1)
	*value = number == 1
}

// SeenBy returns the world with only what a seat's side knows of itself: its tanks, its bullets, and
// the impacts that it felt. Every other tank is dead and blank, so the copy can still be played on.
func (w *World) SeenBy(seat int) *World {
	ours := func(other int) bool { return other != NoSeat && w.Tanks[seat].Allied(&w.Tanks[other]) }
	seen := New(w.setup)
	seen.Round = w.Round
	seen.Tick = w.Tick
	seen.TotalTicks = w.TotalTicks
	seen.DecidedAt = w.DecidedAt
	for i := range w.Tanks {
		seen.Tanks[i].State = Dead
		if ours(i) {
			seen.Tanks[i] = w.Tanks[i]
		}
		if seen.Tanks[i].Alive() {
			seen.living++
		}
	}
	for _, b := range w.Bullets {
		if ours(b.Seat) {
			seen.Bullets = append(seen.Bullets, b)
		}
	}
	for _, impact := range w.Impacts {
		// A rammer's impact lies at its own centre, which its victim is not told.
		feltByUs := ours(impact.Other) && impact.Type != TankOnTank
		if ours(impact.Seat) || feltByUs {
			seen.Impacts = append(seen.Impacts, impact)
		}
	}
	return seen
}
