package battle_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// javaRobot builds one of the robots in testdata/java.
func javaRobot(t *testing.T, name string) []byte {
	t.Helper()
	return buildPath(t, "testdata/java", name+".java")
}

// facingADuck is a duel in which the first tank starts with its gun on the second.
func facingADuck(rounds int) recipe.Recipe {
	r := settings(rounds, "robot", "duck")
	r.Starts = []recipe.Start{{X: 100, Y: 300, Heading: 90}, {X: 400, Y: 300}}
	return r
}

func wantLog(t *testing.T, log string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, strings.Split(strings.TrimSpace(log), "\n")); diff != "" {
		t.Errorf("the log differs (-want +got):\n%s", diff)
	}
}

func TestJavaRobotsSeeRobocodesEventsBulletsAndResults(t *testing.T) {
	p := play(t, facingADuck(2), javaRobot(t, "Observer"), sample(t, "duck"))
	wantNoTrouble(t, p)
	score := p.Bots[0].Score
	wantLog(t, p.log(0),
		"probe.Observer has the priorities 10 100 5 98 -1, and then 42",
		"200 conditions raised 200 events, and the last added came first",
		"the bullet flew 11 a turn, and ended on gunheat.duck 1.0",
		"the event's bullet equals it, and its name is the scan's own",
		"robocode.exception.EventInterruptedException at priority 42",
		"robocode.exception.WinException",
		"the last shot of the round before ended on gunheat.duck 1.0",
		fmt.Sprintf("probe.Observer: rank 1, firsts 2, survival 100, bullet damage %.0f, score %.0f",
			score.BulletDamage, score.Total),
		"robocode.exception.WinException",
	)
}

func TestAJavaRobotsTurnOfNaNStandsAndSpoilsItsAdjustment(t *testing.T) {
	p := play(t, facingADuck(1), javaRobot(t, "Dizzy"), sample(t, "duck"))
	wantNoTrouble(t, p)
	wantLog(t, p.log(0),
		"gun 100 with NaN left, radar 90 with 0.0 left, true",
		"gun 110 with NaN left, radar 90 with 0.0 left, true",
		"gun 110 with 0.0 left, radar 90 with 0.0 left, true",
		"gun 125 with 0.0 left, radar 105 with NaN left, true",
	)
}

func TestAFiredBulletStaysWhereATankDroveOntoIt(t *testing.T) {
	shooter := javaRobot(t, "Pointblank")
	charger := build(t, script("Robot", "run() { this.ahead(500); }"))
	for startX, behind := range map[float64]int{700: 0, 703: 11} {
		r := facingADuck(1)
		r.Starts[1] = recipe.Start{X: startX, Y: 300, Heading: 270}
		p := play(t, r, shooter, charger)
		wantNoTrouble(t, p)
		wantLog(t, p.log(0), fmt.Sprintf("the fired bullet is %d behind the event's", behind))
	}
}

func TestJavaRobotsFailAsInRobocode(t *testing.T) {
	p := play(t, facingADuck(8), javaRobot(t, "Clumsy"), sample(t, "duck"))
	source, err := os.ReadFile("testdata/java/Clumsy.java")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(source), "\n")
	want := []struct {
		round       int
		kind        frame.FaultKind
		says, where string
	}{
		{0, frame.HandlerFault, "java.lang.ArithmeticException: / by zero", "1 / getRoundNum()"},
		{1, frame.CrashFault, "java.lang.IllegalStateException: from run", "from run"},
		{2, frame.CrashFault, "java.lang.AssertionError: from a handler", "from a handler"},
		// In round 3 the same error is caught around the blocking call.
		{4, frame.CrashFault, "RobotException: A condition's test cannot let a turn pass", "// in a test"},
		{5, frame.CrashFault, "DisabledException: the robot called getters 10,000 times", "getX() > 0"},
		{6, frame.CrashFault, "java.lang.OutOfMemoryError", "new long["},
		{7, frame.CrashFault, "RobotException: this robot is not in the battle yet", "// in a constructor"},
	}
	faults := p.Bots[0].Faults
	if len(faults) != len(want) {
		t.Fatalf("want %d faults, got %+v", len(want), faults)
	}
	for i, w := range want {
		got := faults[i]
		placed := strings.HasSuffix(got.File, "Clumsy.java") && got.Line > 0 &&
			strings.Contains(lines[got.Line-1], w.where)
		if got.Round != w.round || got.Kind != w.kind || !strings.Contains(got.Message, w.says) || !placed {
			t.Errorf("want %+v, got %+v", w, got)
		}
	}
	for _, sign := range []string{"\tat probe.Clumsy.onScannedRobot(Clumsy.java:", "caught from a handler, and drove 20"} {
		if !strings.Contains(p.log(0), sign) {
			t.Errorf("the log lacks %q:\n%s", sign, p.log(0))
		}
	}
	if strings.Contains(p.log(0), "at gunheat.") {
		t.Errorf("a trace shows the peer's own calls:\n%s", p.log(0))
	}
}

func TestJavaTeammatesSendObjectsByTheStartOfAName(t *testing.T) {
	r := settings(1, "first", "second", "script", "duck")
	for seat := range 3 {
		r.Seats[seat].Team = 1
	}
	courier := javaRobot(t, "Courier")
	listener := build(t, script("TeamRobot", `onMessageReceived(e) {
		console.log(e.sender + " says " + e.message);
		this.sendMessage(e.sender, "thanks");
	}`))
	p := play(t, r, courier, courier, listener, sample(t, "duck"))
	wantNoTrouble(t, p)
	wantLog(t, p.log(0),
		"probe.Courier (1) is with probe.Courier (2) and gunheat.script 1.0",
		"[gunheat] a message was not sent: an object can go only from one Java robot to another: "+
			"send gunheat.script 1.0 a String",
		"too large",
		"probe.Courier (1) sent 30000 bytes to 3.0",
		"gunheat.script 1.0 sent thanks",
	)
	wantLog(t, p.log(1),
		"probe.Courier (1) sent 30000 bytes to 3.0",
		"probe.Courier (1) sent 0 bytes to 3.0",
		"probe.Courier (1) sent hello",
	)
	wantLog(t, p.log(2), "first says hello")
}

func TestJavaRobotsPaintOnlyInABattleThatAsks(t *testing.T) {
	painter, duck := javaRobot(t, "Painter"), sample(t, "duck")
	r := facingADuck(1)
	firstPainting := func() []frame.Shape {
		p := play(t, r, painter, duck)
		wantNoTrouble(t, p)
		if unwatched := finish(t, start(t, r, false, painter, duck)); unwatched.Hash != p.Hash {
			t.Errorf("with paint %v, watching changed the battle", r.Paint)
		}
		for _, part := range p.private[0] {
			if part.Paint != nil {
				return part.Paint
			}
		}
		return nil
	}
	if shapes := firstPainting(); shapes != nil {
		t.Errorf("it painted unasked: %+v", shapes)
	}
	r.Paint = true
	want := []frame.Shape{
		{Type: "circle", Color: "#ff000080", Filled: true, At: []float64{20, 30, 10}},
		{Type: "arc", Color: "#ff000080", At: []float64{50, 50, 50, 45, 90}},
		{Type: "text", Color: "#0000ffff", Text: "Enter", At: []float64{105, 6}},
		{Type: "line", Color: "#0000ffff", At: []float64{100, 0, 120, 0}},
		{Type: "line", Color: "#0000ffff", At: []float64{120, 0, 100, 20}},
		{Type: "line", Color: "#0000ffff", At: []float64{100, 20, 100, 0}},
	}
	// A round's first frame has the painting of two turns.
	if diff := cmp.Diff(slices.Concat(want, want), firstPainting()); diff != "" {
		t.Errorf("the painting differs (-want +got):\n%s", diff)
	}
}

func TestAJuniorRobotDrivesACurveAndTakesNoDamageFromAWall(t *testing.T) {
	p := play(t, facingADuck(1), javaRobot(t, "Youngster"), sample(t, "duck"))
	wantNoTrouble(t, p)
	wantLog(t, p.log(0), "a quarter circle ends at 200, 200, facing 180", "at the wall with energy 100")
}

func TestAJavaRobotThatUsesFilesMaySkipMoreTicks(t *testing.T) {
	r := facingADuck(2)
	r.FuelPerTick = recipe.MinFuelPerTick
	bot := play(t, r, javaRobot(t, "Dawdler"), sample(t, "duck")).Bots[0]
	if len(bot.Faults) != 2 {
		t.Fatalf("want a fault in each round, got %+v", bot.Faults)
	}
	for round, limit := range []string{"more than 240 ticks", "more than 30 ticks"} {
		if !strings.Contains(bot.Faults[round].Message, limit) {
			t.Errorf("round %d: want %q, got %+v", round, limit, bot.Faults[round])
		}
	}
}

func TestAMeleeOfTenJavaRobotsFitsASmallMachine(t *testing.T) {
	// A machine of 4 GB has less for its programs, and a worker takes three quarters of that.
	const budget = 3_700_000_000 / 4 * 3
	if need := 10 * battle.MemoryFor([][]byte{javaRobot(t, "Painter")}); need > budget {
		t.Errorf("they need %d MiB, and a worker has %d", need>>20, budget>>20)
	}
}

// The command line's tests play every sample, without painting or teams.
func TestRobocodesSamplesPaintAndFightAsATeam(t *testing.T) {
	const robots = "/usr/share/games/robocode/robots"
	if _, err := os.Stat(robots); err != nil {
		t.Skip("Robocode is missing: apt-get install robocode")
	}
	classes := []string{
		"sampleteam.MyFirstLeader", "sampleteam.MyFirstDroid", "sampleex.AlienComposition",
		"sample.PaintingRobot", "sample.Interactive", "sample.Interactive_v2", "samplesentry.BorderGuard",
	}
	r := settings(2, classes...)
	r.Paint = true
	r.Seats[0].Team, r.Seats[1].Team = 1, 1
	var modules [][]byte
	for _, class := range classes {
		modules = append(modules, buildPath(t, robots+"#"+class))
	}
	p := play(t, r, modules...)
	wantNoTrouble(t, p)
	if p.Bots[1].Shots == 0 {
		t.Error("the droid never fired at a point that its leader sent")
	}
	for seat := 3; seat < len(classes); seat++ {
		if !slices.ContainsFunc(p.private[seat], func(part frame.Private) bool { return part.Paint != nil }) {
			t.Errorf("%s painted nothing", classes[seat])
		}
	}
}

func TestJavaRobotsCanTakeAnyOpponentsNameApart(t *testing.T) {
	r := facingADuck(1)
	r.Seats[1].Name = "sitting duck"
	p := play(t, r, javaRobot(t, "Namer"), sample(t, "duck"))
	wantNoTrouble(t, p)
	wantLog(t, p.log(0), "sitting_duck")
}
