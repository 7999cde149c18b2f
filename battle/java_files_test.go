package battle_test

import (
	"strings"
	"testing"
)

func TestAJavaRobotsFilesLastTheBattleUnderRobocodesRules(t *testing.T) {
	p := play(t, facingADuck(2), javaRobot(t, "Scribe"), sample(t, "duck"))
	const want = `a new file has 0 bytes: true
199988 bytes are left
java.lang.SecurityException: A robot may have only 5 streams open: close each after use.
abababababab
7 files
`
	if !strings.HasPrefix(p.log(0), want) {
		t.Errorf("want the log to begin with:\n%s\nbut it is:\n%s", want, p.log(0))
	}
	faults := p.Bots[0].Faults
	if len(faults) != 1 || faults[0].Round != 1 || !strings.Contains(faults[0].Message, "and so not elsewhere.txt") {
		t.Errorf("want one fault, for the file outside the folder, got %+v", faults)
	}
}
