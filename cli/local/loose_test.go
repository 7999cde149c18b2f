package local

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestARobotLeavesTheRestOfItsFolderBehind(t *testing.T) {
	rival := zipOf(t, map[string]string{"a/Rival.class": "x", "a/Rival.properties": "robot.classname=a.Rival"})
	inFolderOf(t, map[string]string{
		"robots/mine/Gun.java":          "package mine; import util.*; public class Gun { Aim aim; }",
		"robots/mine/Gun.properties":    "robot.version=1.0",
		"robots/mine/Gun.data/n.txt":    "1",
		"robots/mine/angles-1.txt":      "a resource",
		"robots/mine/Duo.team":          "team.members=mine.Gun,a.Rival",
		"robots/mine/Secret.java":       "package mine; public class Secret {}",
		"robots/mine/Secret.properties": "robot.version=1.0",
		"robots/mine/Secret.data/n.txt": "1",
		"robots/util/Aim.java":          "package util; public class Aim {}",
		"robots/other/Old.class":        "x",
		"robots/other/notes.txt":        "x",
		"robots/script.js":              "x",
		"robots/trees.jar":              zipOf(t, map[string]string{"trees/Tree.class": "x"}),
		"robots/a.Rival_1.0.jar":        rival,
		"robots/renamed.jar":            rival,
		"robots/old/a.Rival_0.9.jar":    rival,
		"robots/damaged.jar":            "<html>",
	})
	const gun = "mine/Gun.data/n.txt mine/Gun.java mine/Gun.properties"
	for argument, want := range map[string]string{
		"robots#mine.Gun":     gun + " mine/angles-1.txt trees.jar util/Aim.java",
		"robots#mine.Gun 1.0": gun + " mine/angles-1.txt trees.jar util/Aim.java",
		"robots#mine.Gun*":    gun + " mine/angles-1.txt trees.jar util/Aim.java",
		"robots#mine.Duo":     "a.Rival_1.0.jar mine/Duo.team " + gun + " util/Aim.java",
	} {
		upload, err := OpenBot(argument)
		files, _ := source.Unpack(upload)
		got := strings.Join(slices.Sorted(maps.Keys(files)), " ")
		if err != nil || got != want {
			t.Errorf("%s gives %v and\n%s, want\n%s", argument, err, got, want)
		}
	}
}

func TestAClassThatBeginsWithADollarGoesWithItsPackage(t *testing.T) {
	inFolderOf(t, map[string]string{
		"robots/mine/Gun.class":    "mine/$Types",
		"robots/mine/$Types.class": "x",
		"robots/other/$Old.class":  "x",
	})
	upload, err := OpenBot("robots#mine.Gun")
	files, _ := source.Unpack(upload)
	if got := strings.Join(slices.Sorted(maps.Keys(files)), " "); err != nil || got != "$Types.class Gun.class" {
		t.Errorf("it gives %s and %v", got, err)
	}
}

func TestARobotsJarComesBeforeItsSourceUnlessAnotherIsAskedFor(t *testing.T) {
	inFolderOf(t, map[string]string{
		"robots/mine/Gun.java":    "package mine; public class Gun {}",
		"robots/mine.Gun_1.0.jar": "x",
	})
	for choice, wantsJar := range map[string]bool{"": true, " 1.0": true, " 1.1": false, "*": false} {
		upload, err := OpenBot("robots#mine.Gun" + choice)
		if err != nil || strings.Contains(upload.FileName, ".jar") != wantsJar {
			t.Errorf("%q gives %s and %v", choice, upload.FileName, err)
		}
	}
}

func TestAMistakeInAChosenRobotHasItsPath(t *testing.T) {
	inFolderOf(t, map[string]string{
		"robots/mine/Gun.java":  "package mine; public class Gun {}",
		"robots/other/Old.java": "package other; public class Old {}",
	})
	for _, argument := range []string{"robots#mine.Gun", "robots#mine.Gun*"} {
		upload, err := OpenBot(argument)
		bot := Bot{Argument: argument, Upload: upload}
		bot.Diagnostics = []source.Diagnostic{{File: "Gun.java", Line: 1}}
		if got := bot.Quoted()[0].File; err != nil || got != filepath.Join("robots", "mine", "Gun.java") {
			t.Errorf("%s gives %s and %v", argument, got, err)
		}
	}
}
