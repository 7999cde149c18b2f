package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/source"
)

func needJava(t *testing.T) {
	t.Helper()
	skipUnlessReady(t, decode[doctorReport](t, gunheat(t, "doctor", "--json"), exitDone), source.Java)
}

func TestThePageOnJavaWorksAsShown(t *testing.T) {
	needJava(t)
	text, err := os.ReadFile("../docs/java.md")
	if err != nil {
		t.Fatal(err)
	}
	inNewFolder(t)
	var printed strings.Builder
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		if block[1] == "java" {
			writeFile(t, "robots/mine/Sentry.java", block[2])
			continue
		}
		for line := range strings.Lines(block[2]) {
			o := gunheat(t, strings.Fields(line)[2:]...)
			if o.status != exitDone || strings.Contains(o.err, "warning") || strings.Contains(o.out, "fault") {
				t.Errorf("%s gave %+v", line, o)
			}
			printed.WriteString(o.out)
		}
	}
	mustSay(t, printed.String(), "ready to fight", "mine.Sentry")

	writeFile(t, "robots/mine/Broken.java", "package mine;\nclass Broken { int x = y; }")
	mustSay(
		t,
		gunheat(t, "check", "robots").err,
		filepath.Join("robots", "mine", "Broken.java")+":2:24: error: y cannot",
	)
	writeFile(t, "robots/mine/Broken.java", "package mine;\npublic class Broken extends Sentry {}")
	mustSay(t, gunheat(t, "check", "robots").err, "robots: error: it holds 2 robots", "mine.Broken, mine.Sentry")
}

func TestTheJavaStarterFightsLikeTheOthers(t *testing.T) {
	needJava(t)
	fight := func(bot string) frame.Result {
		o := gunheat(t, "fight", bot, "sample/duck", "--seed", "1", "--rounds", "2", "--json")
		return decode[frame.Result](t, o, exitDone)
	}
	got, want := fight("../sdk/starters/files/Bot.java"), fight("../sdk/starters/files/bot.js")
	if got.Hash != want.Hash || got.Bots[0].Name != "Bot" {
		t.Errorf("got %+v, want %+v", got.Bots[0], want.Bots[0])
	}
}

func TestRobocodesSamplesPlayFromSourceAndFromClasses(t *testing.T) {
	const robots = "/usr/share/games/robocode/robots"
	described, _ := filepath.Glob(robots + "/*/*.properties")
	if len(described) == 0 {
		t.Skip("Robocode is missing: apt-get install robocode")
	}
	needJava(t)
	// The samples of a team have no properties of their own.
	names := []string{"sampleteam.MyFirstLeader", "sampleteam.MyFirstDroid"}
	for _, path := range described {
		names = append(
			names,
			filepath.Base(filepath.Dir(path))+"."+strings.TrimSuffix(filepath.Base(path), ".properties"),
		)
	}
	for kept, dropped := range map[string]string{"source": "*.class", "classes": "*.java"} {
		t.Run(kept, func(t *testing.T) {
			t.Parallel()
			folder := copyWithout(t, robots, "*/"+dropped)
			arguments := []string{"fight", "--seed", "1", "--rounds", "1", "--json"}
			for _, name := range names {
				arguments = append(arguments, folder+"#"+name)
			}
			for i, bot := range decode[frame.Result](t, gunheat(t, arguments...), exitDone).Bots {
				if len(bot.Faults) > 0 || !strings.HasPrefix(bot.Name, names[i]) {
					t.Errorf("%s: %+v", names[i], bot)
				}
			}
		})
	}
}

func copyWithout(t *testing.T, folder, pattern string) string {
	copied := t.TempDir()
	err := os.CopyFS(copied, os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	unwanted, _ := filepath.Glob(filepath.Join(copied, pattern))
	for _, path := range unwanted {
		err := os.Remove(path)
		if err != nil {
			t.Fatal(err)
		}
	}
	return copied
}

func TestAPoolTellsARobotsSourceFromItsJar(t *testing.T) {
	needJava(t)
	inNewFolder(t)
	writeFile(t, "robots/mine/Gun.java", "package mine; public class Gun extends robocode.Robot {}")
	writeFile(t, "robots/mine.Gun_1.0.jar", "<html>")
	writeFile(t, "robots/idle.js", botThat(""))
	for bot, want := range map[string]string{"robots/idle.js": "mine.Gun", "robots#mine.Gun*": "idle"} {
		o := gunheat(t, "gauntlet", bot, "--pool", "robots", "--rounds", "1", "--battles", "1", "--json")
		report := decode[gauntletReport](t, o, exitDone)
		if len(report.Opponents) != 1 || report.Opponents[0].Name != want || len(report.NotBuilt) != 1 {
			t.Errorf("%s met %+v", bot, report)
		}
	}
}

func TestALoneFileThatNeedsItsNeighboursIsToldHowToGetThem(t *testing.T) {
	needJava(t)
	inNewFolder(t)
	writeFile(t, "robots/mine/Aim.java", "package mine; class Aim {}")
	writeFile(t, "robots/util/Wave.java", "package util; public class Wave {}")
	const robot = " public class Gun extends robocode.Robot "
	for code, isTold := range map[string]bool{
		robot + "{ Aim aim; }":                      true,
		"import util.Wave;" + robot + "{ Wave w; }": true,
		robot + "{ Typo typo; }":                    false,
	} {
		writeFile(t, "robots/mine/Gun.java", "package mine;"+code)
		said := gunheat(t, "check", "robots/mine/Gun.java").err
		if strings.Contains(said, "give robots#mine.Gun") != isTold {
			t.Errorf("%s gives %s", code, said)
		}
		if isTold && gunheat(t, "check", "robots#mine.Gun").status != exitDone {
			t.Errorf("the advice does not mend %s", code)
		}
	}
}
