package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestJavaIsToldFromABotThatCarriesSome(t *testing.T) {
	for want, uploads := range map[Language][]Upload{
		Java: {
			{"Walls.java", []byte("x")},
			{"WALLS.CLASS", []byte("x")},
			{"a.jar#sample.Walls", zipped("main.py", "x").Content},
			zipped("a/A.java", "x", "a/B.java", "x", "plot.py", "x"),
			zipped("pom.xml", "x", "A.java", "x", "main.py", "x"),
			zipped("A.java", "x", "plot.py", "x").WithRobot("A"),
		},
		Python: {
			zipped("walls.py", "x", "Walls.java", "x"),
			zipped("bot.py", "x", "old/A.java", "x", "old/B.java", "x"),
			{"take#two.py", []byte("x")},
		},
	} {
		for i, upload := range uploads {
			if got := Detect(upload); got != want {
				t.Errorf("%s %d is taken for %q", want, i, got)
			}
		}
	}
}

func TestAPathMayChooseARobot(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"robots/a.One_1.0.jar", "robots/a.Two_1.jar", "robots/a.Two_2.jar", "robots/b/C.class", "odd#name"} {
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte("x"), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for path, want := range map[string]string{
		"robots#a.One":               "a.One_1.0.jar#a.One",
		"robots#a.Two 2":             "a.Two_2.jar#a.Two 2",
		"robots/a.One_1.0.jar#a.One": "a.One_1.0.jar#a.One",
		"robots/#b.C":                "robots.zip#b.C",
		"odd#name":                   "odd#name",
		"robots#a.Two":               `robots#a.Two: the folder has several versions of it: choose "a.Two 1" or "a.Two 2"`,
		"gone#a.One":                 "gone#a.One: there is no such file or folder",
	} {
		upload, err := Open(path)
		got := upload.FileName
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", path, got, want)
		}
		if strings.Contains(string(upload.Content), ".jar") {
			t.Errorf("%s brings other robots' jars", path)
		}
	}
}
