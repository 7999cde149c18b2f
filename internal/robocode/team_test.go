package robocode

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/internal/source"
)

func TestWhichUploadsAreTeams(t *testing.T) {
	const (
		pair  = "team.members=mine.A,mine.B"
		twins = "team.members=mine.A 1,mine.A 1"
	)
	type files = map[string]string
	for _, c := range []struct {
		name, file, choice string
		files              files
		want               string
	}{
		{"a team's jar", "mine.T_1.jar", "", files{"mine/T.team": twins, "mine/C.properties": "robot.version=1"}, "mine.T"},
		{"a renamed one", "x.jar", "", files{"mine/T.team": twins, "mine/A.properties": "robot.version=1"}, "mine.T"},
		{"a robot's jar", "mine.A_1.jar", "", files{"mine/T.team": twins, "mine/A.properties": "robot.version=1"}, ""},
		{"one with an old team", "x.jar", "", files{"mine/T.team": twins, "mine/A.properties": "robot.version=2"}, ""},
		{"a project", "x.zip", "", files{"src/mine/T.team": pair}, "mine.T"},
		{"one package's files", "x.zip", "", files{"T.team": pair}, "mine.T"},
		{"one robot's project", "x.zip", "", files{"mine/T.team": twins}, ""},
		{"a folder of robots", "x.zip", "", files{"mine/T.team": pair, "b/C.properties": "robot.version=1"}, ""},
		{"two teams", "x.zip", "", files{"mine/T.team": pair, "mine/U.team": pair}, ""},
		{"one of them chosen", "x.zip", "mine.U", files{"mine/T.team": pair, "mine/U.team": twins}, "mine.U"},
		{"a member chosen", "mine.T_1.jar", "mine.A", files{"mine/T.team": pair}, ""},
	} {
		project := &source.Project{Language: source.Java, Name: c.file, Robot: c.choice, Data: map[string][]byte{}}
		for name, text := range c.files {
			project.Data[name] = []byte(text)
		}
		got := ""
		if team := TeamOf(project); team != nil {
			got = team.Class
		}
		if got != c.want {
			t.Errorf("%s is the team %q, want %q", c.name, got, c.want)
		}
	}
}

func TestATeamIsPackedWithItsRobotsAndNothingElse(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	folder := fstest.MapFS{
		"robots/mine/Pack.team":   file("team.members=mine.A*,b.B,c.C 1.0\nteam.version=2"),
		"robots/mine/Gap.team":    file("team.members=mine.A,b.B 3"),
		"robots/mine/Empty.team":  file("team.version=1"),
		"robots/mine/Horde.team":  file("team.members=" + strings.Repeat("mine.A,", MaxMembers+1)),
		"robots/mine/A.java":      file("lib.Aim"),
		"robots/mine/Rival.java":  file("no member"),
		"robots/other/Bot.class":  file("no member"),
		"robots/mine/A.data/x.gz": file("data"),
		"robots/lib/Aim.class":    file("a library"),
		"robots/diary.txt":        file("private"),
		"robots/b.B_1.9.jar":      file("old"),
		"robots/b.B_1.10.jar":     file("new"),
	}
	more := fstest.MapFS{"c.C_1.0.jar": file("asked for"), "c.C_2.0.jar": file("newer")}
	upload, err := PackTeam(folder, "robots/mine/Pack.team", "", more)
	if err != nil {
		t.Fatal(err)
	}
	project, _ := source.Read(upload)
	got := fmt.Sprintf("%s %s %d", TeamOf(project).Name, project.Sources, len(project.Data))
	want := "mine.Pack 2 map[b.B_1.10.jar:new c.C_1.0.jar:asked for lib/Aim.class:a library mine/A.java:lib.Aim] 2"
	if got != want {
		t.Errorf("got %s", got)
	}
	for name, want := range map[string]string{
		"Gap": "needs the robot b.B 3", "Empty": "names no robots", "Horde": "11 robots, over the limit of 10",
	} {
		_, err := PackTeam(folder, "robots/mine/"+name+".team", "")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestATeamIsPackedFromItsPackagesFolderAlone(t *testing.T) {
	upload, err := PackTeam(fstest.MapFS{
		"Pair.team":  {Data: []byte("team.members=mine.A,mine.A")},
		"A.java":     {Data: []byte("Aim")},
		"Aim.java":   {Data: []byte("helper")},
		"Rival.java": {Data: []byte("no member")},
	}, "Pair.team", "")
	if err != nil {
		t.Fatal(err)
	}
	project, _ := source.Read(upload)
	got := fmt.Sprintf("%s %s", TeamOf(project).Name, project.Sources)
	if got != "mine.Pair map[A.java:Aim Aim.java:helper]" {
		t.Errorf("got %s", got)
	}
}
