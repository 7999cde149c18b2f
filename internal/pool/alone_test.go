package pool_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/internal/pool"
	"github.com/gunheat/gunheat/internal/source"
)

func TestALooseRobotTakesOnlyItsOwnFiles(t *testing.T) {
	folder := fstest.MapFS{}
	for name, content := range map[string]string{
		"mine/Scout.java":       "package mine; import util.Aim; // unlike Rival\npublic class Scout { Aim a; Wave w; }",
		"mine/Scout$1.class":    "\x01\x00\x0amine/Radar\x01",
		"mine/Scout.properties": "robot.description=not Rival",
		"mine/Scout.data/a.py":  "data",
		"mine/Radar.class":      "code util/$Gson$Types",
		"util/$Gson$Types.java": "package util;",
		"mine/Shapes.java":      "package mine;\nfinal class Wave {}",
		"mine/Rival.java":       "package mine;\npublic class Rival {\n  class Wave {}\n}",
		"mine/Rival.data/b":     "data",
		"util/Aim.java":         `package util; public class Aim { char c = '"'; String s = "http://"; Lead l; }`,
		"util/Lead.java":        "package util;\npublic class Lead {}",
		"other/Scout.java":      "package other;\npublic class Scout {}",
		"mine/Aim.js":           "export default class {}",
		"more/a.B_1.jar":        "another bot",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	upload, err := pool.Bot{Path: ".", Robot: "mine.Scout"}.OpenAlone(folder)
	project, problem := source.Read(upload)
	if err != nil || problem != nil {
		t.Fatal(err, problem)
	}
	maps.Copy(project.Sources, project.Data)
	got := strings.Join(slices.Sorted(maps.Keys(project.Sources)), " ")
	want := "mine/Radar.class mine/Scout$1.class mine/Scout.data/a.py mine/Scout.java mine/Scout.properties " +
		"mine/Shapes.java util/$Gson$Types.java util/Aim.java util/Lead.java"
	if got != want {
		t.Errorf("it has %s", got)
	}
}

func TestALooseRobotNeedNotLieInItsPackagesFolder(t *testing.T) {
	for _, place := range []string{"", "homework/"} {
		folder := fstest.MapFS{
			place + "Scout.java": {Data: []byte("package mine; public class Scout extends Robot { Aim a; }")},
			place + "Rival.java": {Data: []byte("package mine; public class Rival extends Robot {}")},
			place + "Aim.java":   {Data: []byte("package mine; public class Aim {}")},
		}
		bots, err := pool.List(folder)
		if err != nil || len(bots) != 2 {
			t.Fatal(bots, err)
		}
		upload, err := bots[1].OpenAlone(folder)
		project, problem := source.Read(upload)
		if err != nil || problem != nil {
			t.Fatalf("in %q: %v, %v", place, err, problem)
		}
		got := strings.Join(slices.Sorted(maps.Keys(project.Sources)), " ")
		if got != "Aim.java Scout.java" {
			t.Errorf("in %q it has %s", place, got)
		}
	}
}
