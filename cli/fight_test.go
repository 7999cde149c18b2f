package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/cli/terminal"
)

type outcome struct {
	status   int
	out, err string
}

func gunheat(t *testing.T, args ...string) outcome {
	t.Helper()
	var out, err strings.Builder
	return outcome{Main(args, &out, &err), out.String(), err.String()}
}

// decode insists on success, and on one JSON document with nothing else.
func decode[T any](t *testing.T, o outcome, status int) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.out), &document); err != nil || o.status != status {
		t.Fatalf("%v: %+v", err, o)
	}
	return document
}

// inNewFolder moves the test to an empty folder with an awkward name.
func inNewFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my bots")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// botThat has the given statements on its line 3.
func botThat(statements string) string {
	return "import { Robot } from \"gunheat\";\nexport default class extends Robot { run() {\n" + statements + "\n} }\n"
}

func mustSay(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func TestFightPlaysTenRoundsFromASeedThatPlaysThemAgain(t *testing.T) {
	first := gunheat(t, "fight", "sample/walls", "sample/spinner", "--json")
	result := decode[frame.Result](t, first, exitDone)
	if len(result.Rounds) != 10 || result.Bots[0].Name != "walls" || strings.Contains(first.out, "null") {
		t.Fatal(first.out)
	}
	seed, _ := json.Marshal(result.Seed)
	again := gunheat(t, "fight", "sample/walls", "sample/spinner", "--json", "--seed", string(seed))
	if again.out != first.out {
		t.Errorf("the same seed gave another battle:\n%s\n%s", first.out, again.out)
	}
	other := decode[frame.Result](t, gunheat(t, "fight", "sample/duck", "sample/duck", "--json"), exitDone)
	if other.Seed == result.Seed {
		t.Errorf("both battles had the seed %d", other.Seed)
	}
}

func TestFightPassesOnEverySetting(t *testing.T) {
	inNewFolder(t)
	o := gunheat(
		t,
		"fight",
		"sample/duck",
		"sample/duck",
		"--rounds=2",
		"--seed=0",
		"--field=900X500",
		"--start=100,200.5,-90",
		"--gun-cooling-rate=0.5",
		"--inactivity-ticks=0",
		"--fuel-per-tick=300000",
		"--replay=a.gunheat",
	)
	player, err := readReplay("a.gunheat")
	if err != nil {
		t.Fatal(err, o)
	}
	got, _ := json.Marshal(player.Recipe())
	mustSay(
		t,
		string(got),
		`{"seed":0,"rounds":2,"width":900,"height":500,"gunCoolingRate":0.5,"inactivityTicks":0,"fuelPerTick":300000,`,
		`"starts":[{"x":100,"y":200.5,"heading":-90}]`,
	)
	mustSay(t, o.out, "duck (1)", "duck (2)", "Seed 0, 2 rounds")
}

func TestSeatsFollowTheCommandLine(t *testing.T) {
	args := []string{
		"fight",
		"--team",
		"sample/walls,sample/duck",
		"sample/rammer",
		"--rounds=1",
		"--team",
		"sample/spinner,sample/tracker",
	}
	result := decode[frame.Result](t, gunheat(t, append(args, "--json")...), exitDone)
	var sides []string
	for _, team := range result.Teams {
		var names []string
		for _, seat := range team.Seats {
			names = append(names, result.Bots[seat].Name)
		}
		sides = append(sides, strings.Join(names, "+"))
	}
	if want := []string{"walls+duck", "rammer", "spinner+tracker"}; !slices.Equal(sides, want) {
		t.Errorf("got %v, want %v", sides, want)
	}
	mustSay(t, gunheat(t, args...).out, "team of walls", "team of spinner", "    tracker")
}

func TestFightRefusesClearly(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "broken.js", botThat("let = ;"))
	writeFile(t, "mine.js", botThat(""))
	writeFile(t, "kept.gunheat", "an earlier battle")
	const ducks = "sample/duck sample/duck "
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"", exitUsage, "at least two bots"},
		{"sample/duck", exitUsage, "at least two bots"},
		{"--team sample/duck,sample/duck", exitUsage, "at least two bots or teams"},
		{ducks + "--team sample/duck,", exitUsage, "--team takes"},
		{ducks + "--rounds many", exitUsage, "--rounds"},
		{ducks + "--colour", exitUsage, "Run gunheat fight --help"},
		{ducks + "--field 800", exitUsage, "such as 800x600"},
		{ducks + "--start 1,2", exitUsage, "such as 100,300,90"},
		{ducks + "--rounds 0", exitFailed, "rounds must be from 1"},
		{ducks + "--field 10x600", exitFailed, "field width must be from 400"},
		{ducks + "--start 100,NaN,0", exitFailed, "y of start 1"},
		{ducks + "--replay missing/a.gunheat", exitFailed, "cannot save the replay"},
		{ducks + "--replay .", exitFailed, "cannot save the replay"},
		{"--replay mine.js " + ducks, exitFailed, "under a bot's name"},
		{"sample/duck sample/wals", exitFailed, "did you mean sample/walls?"},
		{"sample/duck Spinner", exitFailed, "did you mean sample/spinner?"},
		{"sample/duck sample.Walls", exitFailed, "as in robots#sample.Walls"},
		{"sample/duck kept.gunheat", exitFailed, ".jar"},
		{"sample/duck sample/nothing-like-it", exitFailed, "the samples are "},
		{"broken.js gone.js --replay new.gunheat", exitFailed, "gone.js: error: there is no such file"},
		{"broken.js gone.js --replay kept.gunheat", exitFailed, "broken.js:3:"},
	} {
		t.Run(c.args, func(t *testing.T) {
			o := gunheat(t, strings.Fields("fight --json "+c.args)...)
			if mustSay(t, o.err, c.says); o.status != c.status || o.out != "" {
				t.Errorf("got %+v, want status %d and no output", o, c.status)
			}
		})
	}
	files, _ := filepath.Glob("*")
	if kept, _ := os.ReadFile("kept.gunheat"); len(files) != 3 || string(kept) != "an earlier battle" {
		t.Errorf("refusals left the files %v, and %q", files, kept)
	}
}

func TestABotsFaultIsToldOnceWithItsLineAndIsNoFailure(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "clumsy.js", botThat(`this.ahead(1); throw new Error("tripped");`))
	o := gunheat(t, "fight", "clumsy.js", "sample/duck", "--rounds=3")
	mustSay(t, o.out, "clumsy crashed in round 1 at tick 1, and at least 2 more times:\n  clumsy.js:3: ")
	if o.status != exitDone || strings.Count(o.out, "tripped") != 1 {
		t.Errorf("got %+v", o)
	}
}

func TestABotCannotCommandTheTerminal(t *testing.T) {
	inNewFolder(t)
	const name = "戦車\u202e"
	writeFile(t, name+".js", botThat(`console.log("\x1b[2Jone\rtwo\n\x9bthree"); throw new Error("\x1b]0;title\x07");`))
	o := gunheat(t, "fight", name+".js", "sample/duck", "--rounds=1", "--log")
	if strings.ContainsAny(o.out+o.err, "\x1b\r\a\u009b\u202e") {
		t.Errorf("got %+q", o.out+o.err)
	}
	mustSay(t, o.err, "[2Jone", "\nround 1 tick 1 戦車\\u202e: ")
	for _, row := range strings.Split(o.out, "\n")[:4] {
		header, _, _ := strings.Cut(o.out, "\n")
		if terminal.Columns(row) != terminal.Columns(header) ||
			terminal.Columns(name) != 4 {
			t.Errorf("the table is crooked:\n%s", o.out)
		}
	}
}

// ctrlC presses it when the first text arrives.
type ctrlC struct {
	strings.Builder
	once sync.Once
}

func (c *ctrlC) Write(text []byte) (int, error) {
	c.once.Do(func() {
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Signal(os.Interrupt) // if it fails, so does the test
	})
	return c.Builder.Write(text)
}

func TestCtrlCStopsAFightAndSavesNothing(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "talker.js", botThat(`console.log("ready");`))
	gunheat(t, "check", "talker.js") // so that no first-time progress message comes before the battle
	var out strings.Builder
	var err ctrlC
	status := Main(
		strings.Fields("fight talker.js sample/duck --rounds=10000 --seed=5 --log --json --replay=a.gunheat"),
		&out,
		&err,
	)
	mustSay(t, err.String(), "the battle with seed 5 stopped in round ", "interrupted")
	if _, missing := os.Stat("a.gunheat"); status != exitFailed || out.Len() > 0 || missing == nil {
		t.Errorf("status %d, output %q, replay %v", status, &out, missing)
	}
}
