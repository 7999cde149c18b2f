package engine

import "math"

const (
	topSpeed     = 8
	acceleration = 1
	braking      = 2
	// topSpeedRoom is the distance covered in a tick at top speed and in braking afterwards.
	topSpeedRoom = 8 + 6 + 4 + 2
)

// drive moves the tank along its heading. One that cannot stop in time runs past its goal: it stays
// there if its velocity lands on zero, and drives back if it passes through zero within a tick.
func (t *Tank) drive() {
	distance := t.DistanceRemaining
	if distance == 0 && t.Velocity == 0 && !t.overshooting {
		t.Velocity = 0 // not negative zero
		return
	}
	t.Velocity = nextVelocity(t.Velocity, distance, t.maxVelocity)
	if t.overshooting && math.Abs(t.Velocity) < tolerance {
		distance, t.overshooting = 0, false
	}
	if movingAway := distance*t.Velocity < 0; !movingAway {
		t.overshooting = math.Abs(distance) < topSpeedRoom && rollout(t.Velocity) > math.Abs(distance)
	}
	t.DistanceRemaining = distance - t.Velocity
	if t.Velocity != 0 {
		t.travel(t.Velocity)
		t.refreshBox()
	}
}

func (t *Tank) travel(distance float64) {
	t.bodyDirection.face(t.Heading)
	t.X += mul(distance, t.bodyDirection.x)
	t.Y += mul(distance, t.bodyDirection.y)
}

func nextVelocity(velocity, distance, limit float64) float64 {
	if distance < 0 {
		return -nextVelocity(-velocity, -distance, limit)
	}
	goal := limit
	if distance < topSpeedRoom {
		goal = min(speedToStopIn(distance), limit)
	}
	if velocity >= 0 {
		return max(velocity-braking, min(goal, velocity+acceleration))
	}
	// Passing through zero, it brakes for part of the tick and accelerates for the rest.
	brakingTime := float64(-velocity / braking)
	gain := mul(min(1, brakingTime), braking) + max(0, 1-brakingTime)
	return max(velocity-acceleration, min(goal, velocity+gain))
}

// speedToStopIn is the speed from which braking ends after exactly the given distance.
func speedToStopIn(distance float64) float64 {
	ticks := max(1, math.Ceil((math.Sqrt(mul(4, distance)+1)-1)/2))
	return mul(ticks-1, braking) + (distance-mul(ticks, ticks-1))/ticks
}

// rollout is the distance covered after this tick by a tank that brakes from now on.
func rollout(velocity float64) (distance float64) {
	for speed := math.Abs(velocity) - braking; speed > 0; speed -= braking {
		distance += speed
	}
	return distance
}
