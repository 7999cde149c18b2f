package battle_test

import "testing"

func TestAJavaRobotTestsEachOfManyConditionsOnceInATick(t *testing.T) {
	p := play(t, facingADuck(1), javaRobot(t, "Waves"), sample(t, "duck"))
	wantNoTrouble(t, p)
	wantLog(t, p.log(0),
		"wave 140 at priority 60", "wave 3 at priority 50", "wave 100 at priority 50",
		"150 tests, in order: true",
		"wave 140 at priority 60", "wave 3 at priority 50", "wave 100 at priority 50",
		"149 tests, in order: true",
	)
}
