package engine

// EventType is the kind of an Event.
type EventType uint8

// The event types. Status, Custom and SkippedTurn are raised by the bot runtime, not by the engine.
const (
	Status EventType = iota
	ScannedRobot
	HitByBullet
	HitWall
	HitRobot
	BulletHit
	BulletHitBullet
	BulletMissed
	RobotDeath
	MessageReceived
	Custom
	SkippedTurn
	Death
	Win
	RoundEnded
	BattleEnded
	// EventTypes is how many types there are.
	EventTypes
)

var eventTypes = [EventTypes]struct {
	name     string
	priority int
	critical bool
}{
	RoundEnded:      {"RoundEnded", 110, true},
	Win:             {"Win", 100, true},
	BattleEnded:     {"BattleEnded", 100, true},
	SkippedTurn:     {"SkippedTurn", 100, true},
	Status:          {"Status", 99, false},
	Custom:          {"Custom", 80, false},
	MessageReceived: {"Message", 75, false},
	RobotDeath:      {"RobotDeath", 70, false},
	BulletMissed:    {"BulletMissed", 60, false},
	BulletHitBullet: {"BulletHitBullet", 55, false},
	BulletHit:       {"BulletHit", 50, false},
	HitRobot:        {"HitRobot", 40, false},
	HitWall:         {"HitWall", 30, false},
	HitByBullet:     {"HitByBullet", 20, false},
	ScannedRobot:    {"ScannedRobot", 10, false},
	Death:           {"Death", -1, true},
}

// String is Robocode's name for the type.
func (t EventType) String() string { return eventTypes[t].name }

// Critical reports whether the type's events never go stale, and keep their priority.
func (t EventType) Critical() bool { return eventTypes[t].critical }

// DefaultPriority is the priority that a type has until a bot changes it.
func DefaultPriority(t EventType) int { return eventTypes[t].priority }

// Event is something that a tank sensed. Fields that its type does not use are zero.
type Event struct {
	Type EventType
	// MyFault is set on the HitRobot of the tank that rammed.
	MyFault  bool
	Priority int
	Tick     int
	// Seat is the other tank: scanned, hit, rammed or dead, or the one that fired or sent. Else NoSeat.
	Seat int
	// Bearing is from the receiver's body heading. The rest describe the other tank.
	Bearing, Distance, Energy, Heading, Velocity float64
	// Other is the bullet that the receiver's own Bullet ran into.
	Bullet, Other Bullet
	// RestX and RestY are where a BulletHit's bullet is left. Only a Java robot's fired Bullet shows them.
	RestX, RestY float64
	// Text is a message.
	Text string
	// Round, Turns and TotalTurns are RoundEnded's; Rank and the rounded Score are BattleEnded's.
	Round, Turns, TotalTurns, Rank, Score int
}

// Before reports whether e is delivered ahead of other. Scans less than 1 apart count as equal,
// which is not transitive: only an insertion sort gives Robocode's order.
func (e *Event) Before(other *Event) bool {
	switch {
	case e.Tick != other.Tick:
		return e.Tick < other.Tick
	case e.Priority != other.Priority:
		return e.Priority > other.Priority
	case e.Type == HitRobot && other.Type == HitRobot:
		return e.MyFault && !other.MyFault
	case e.Type == ScannedRobot && other.Type == ScannedRobot:
		return e.Distance-other.Distance <= -1
	}
	return false
}

// Events returns a seat's events of the latest tick as they were raised, with its messages last.
// The next Step reuses the slice.
func (w *World) Events(seat int) []Event { return w.events[seat] }

func (w *World) raise(t *Tank, e *Event) {
	if w.hears(t) || e.Type == BattleEnded {
		e.Tick, e.Priority = w.Tick, DefaultPriority(e.Type)
		w.events[t.seat] = append(w.events[t.seat], *e)
	}
}
