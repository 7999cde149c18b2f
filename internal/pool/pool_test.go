package pool

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	jsBot = "export default class extends Robot {}"
	pyBot = "class Mine(Robot): pass"
)

type files map[string]string

func (f files) asFS() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func jarOf(t testing.TB, names ...string) string {
	content := files{}
	for _, name := range names {
		content[name] = "x"
	}
	var packed bytes.Buffer
	jar := zip.NewWriter(&packed)
	if jar.AddFS(content.asFS()) != nil || jar.Close() != nil {
		t.Fatal("the jar could not be written")
	}
	return packed.String()
}

func TestWhatCountsAsOneBotInAFolderOfMany(t *testing.T) {
	twoRobots := []string{"a/One.class", "a/One.properties", "a/Two.class", "a/Two.properties", "a/Gun.class"}
	for _, c := range []struct {
		name   string
		folder files
		want   string
	}{
		{"nothing but clutter", files{"README.md": "", ".git/x.js": jsBot, "out/a.csv": "", "robot.database": ""}, ""},
		{"files and archives", files{"a.js": jsBot, "B.PY": pyBot, "c.zip": "", "d.tar.gz": "", "e.wasm": ""},
			"B.PY a.js c.zip d.tar.gz e.wasm"},
		{"code in which no bot starts", files{"a.js": jsBot, "b.js": "", "c/d.py": ""}, "a.js b.js c"},
		{"a folder with an entry file", files{"a/bot.js": jsBot, "a/old.js": jsBot}, "a"},
		{"a folder with one bot and its helpers", files{"a/mine.py": pyBot, "a/gun.py": "", "a/lib/maths.py": ""}, "a"},
		{"a bot inside a folder that unpacking added", files{"a/project/main.go": ""}, "a"},
		{"a project", files{"a/Cargo.toml": "", "a/examples/x.rs": "bot!", "a/examples/y.rs": "bot!"}, "a"},
		{"folders of bots", files{"js/a.js": jsBot, "js/b.js": jsBot, "more/nano/c.jar": "", "more/d/bot.c": ""},
			"js/a.js js/b.js more/d more/nano/c.jar"},
		{"a bot with tests", files{"a/mine.py": pyBot, "a/test_mine.py": pyBot, "a/tests/fake.py": pyBot}, "a"},
		{"a project that was built in place", files{"a/CMakeLists.txt": "", "a/CMakeCache.txt": "", "a/x.c": ""}, "a"},
		{"source that Notepad saved", files{"a/bot.js.txt": jsBot, "notes.txt": ""}, "a/bot.js.txt"},
		{"Java with no robot", files{"A.java": "public class A extends Robt {}", "b/p/B.java": ""}, "A.java b"},
		{"a Java robot beside its helper", files{"R.java": "public class R extends Robot {}", "Gun.java": ""}, ".#R"},
		{"robots that only implement an interface", files{
			"a/One.java":   "package a; public class One implements Runnable, IBasicRobot {}",
			"a/Two.java":   "package a; public class Two extends Thread implements x.IAdvancedRobot {}",
			"a/Three.java": "package a; public class Three extends One {}",
			"a/Gun.java":   "package a; public class Gun implements IBasicRobotPeer { IBasicRobot owner; }",
		}, ".#a.One .#a.Three .#a.Two"},
		{"Java pasted from a web page", files{
			"a/R.java": "package\u00a0a; public\u00a0class\u00a0R\u3000extends\u00a0Robot {}",
		}, ".#a.R"},
		{"a virtual environment", files{"env/pyvenv.cfg": "", "env/x.py": pyBot}, ""},
		{"a jar of several robots", files{"all.jar": jarOf(t, twoRobots...)}, "all.jar#a.One all.jar#a.Two"},
		{"a jar that is named after one of them", files{"a.Two_1.0.jar": jarOf(t, twoRobots...)}, "a.Two_1.0.jar"},
		{"teams", files{"a.T_1.jar": jarOf(t, append(twoRobots, "a/T.team")...), "b/U.team": ""},
			"team:a.T_1.jar team:b/U.team"},
		{"Robocode's folder of robots", files{
			"sample/Walls.class":      "",
			"sample/Walls.properties": "#Robot\r\nrobot.classname=sample.Walls\r\n",
			"sample/Walls.java":       "package sample; public class Walls extends Robot {}",
			"me/Base.java":            "package me; public abstract class Base extends robocode.AdvancedRobot {}",
			"me/Mine.java":            "package me;\n// public class X extends Y\npublic class Mine extends Base {}",
			"me/Gun.java":             "package me; public class Gun extends Object {}",
		}, ".#me.Mine .#sample.Walls"},
		{"the same Java class from two authors", files{
			"a/p/R.java": "package p; public class R extends Robot {}",
			"b/R.java":   "package p; public class R extends Robot {}",
			"R.java":     "package p; public class R extends Robot {}",
		}, "R.java a#p.R b#p.R"},
		{"a Java project of two robots", files{
			"a/src/p/R.java": "package p; public class R extends Robot {}",
			"a/src/p/S.java": "package p; public class S extends R {}",
			"a/lib/x.jar":    "",
		}, "a#p.R a#p.S"},
	} {
		bots, err := List(c.folder.asFS())
		var got []string
		for _, bot := range bots {
			argument := filepath.ToSlash(bot.Argument("."))
			if bot.Team {
				argument = "team:" + argument
			}
			got = append(got, argument)
		}
		if err != nil || !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, err, c.want)
		}
	}
}

func TestAListedBotOpensWithoutTheOthers(t *testing.T) {
	folder := files{
		"a/bot.js":        jsBot,
		"b.Big_1.0.jar":   "not a jar",
		"me/Mine.java":    "package me; public class Mine extends Robot {}",
		"me/Mine.data/in": "7",
	}.asFS()
	bots, err := List(folder)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, bot := range bots {
		upload, err := bot.Open(folder)
		if err != nil {
			t.Fatal(err)
		}
		project, problem := source.Read(upload)
		if problem != nil {
			got = append(got, bot.Name+" is refused")
		} else {
			got = append(got, fmt.Sprint(bot.Name, " in ", project.Language, " ", len(project.Sources), project.Robot))
		}
	}
	want := []string{"me.Mine in java 1me.Mine", "a in javascript 1", "b.Big_1.0 is refused"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFolderOfTooManyBotsIsRefused(t *testing.T) {
	folder := files{}
	for i := range MaxBots + 1 {
		folder[fmt.Sprint(i, ".zip")] = ""
	}
	_, err := List(folder.asFS())
	if err == nil || !strings.Contains(err.Error(), "2001 bots") {
		t.Errorf("got %v", err)
	}
}

func FuzzList(f *testing.F) {
	f.Add("package a.b; public class C extends Robot {}")
	f.Add("robot.classname=a.b.C")
	f.Add(jarOf(f, "a/B.class", "a/B.properties", "a/C.class", "a/C.properties"))
	f.Fuzz(func(t *testing.T, content string) {
		folder := files{"a/b/C.java": content, "a/b/C.properties": content, "a/b/C.class": "", "x.jar": content}.asFS()
		bots, _ := List(folder)
		for _, bot := range bots {
			_, err := folder.Stat(bot.Path)
			if err != nil {
				t.Errorf("%+v lies outside the folder: %v", bot, err)
			}
		}
	})
}
