package gunheat_test

import (
	"fmt"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

// Scout drives in squares, and fires at whatever it sees.
type Scout struct{ gunheat.Robot }

// Run starts afresh in each round. Each call returns when its move has ended.
func (s *Scout) Run() {
	for {
		s.Ahead(150)
		s.TurnGunRight(360)
		s.TurnRight(90)
	}
}

// OnScannedRobot runs inside whichever call Run is waiting in.
func (s *Scout) OnScannedRobot(e gunheat.ScannedRobotEvent) {
	if e.Distance < 200 {
		s.Fire(gunheat.MaxBulletPower)
	} else {
		s.Fire(1)
	}
}

// A bot's main function passes Play a function that makes the bot. Try it with: gunheat fight scout.go sample/walls
func Example() {
	gunheat.Play(func() *Scout { return &Scout{} })
}

// A stronger shot does more damage, but gives its target longer to dodge.
func ExampleBulletSpeed() {
	const distance = 400
	for _, power := range []float64{1, 3} {
		ticks := distance / gunheat.BulletSpeed(power)
		fmt.Printf("power %v: %v damage after %.0f ticks\n", power, gunheat.BulletDamage(power), ticks)
	}
	// Output:
	// power 1: 4 damage after 24 ticks
	// power 3: 16 damage after 36 ticks
}

// From a heading of 350°, the shorter way to 10° is to the right.
func ExampleNormalRelativeAngleDegrees() {
	fmt.Println(gunheat.NormalRelativeAngleDegrees(10 - 350))
	// Output: 20
}
