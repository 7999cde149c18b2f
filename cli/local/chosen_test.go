package local

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

const (
	gunSource    = "package mine; public class Gun { Aim aim; }"
	aimSource    = "package mine; class Aim {}"
	secretSource = "package mine; public class Secret { Aim aim; }"
)

// asFolderAndZip saves the same files as the folder all, and as all.zip.
func asFolderAndZip(t *testing.T, files map[string]string) {
	t.Helper()
	saved := map[string]string{"all.zip": zipOf(t, files)}
	for name, content := range files {
		saved["all/"+name] = content
	}
	inFolderOf(t, saved)
}

// pathsIn lists an upload's files, with the folders that wrap them.
func pathsIn(upload source.Upload) string {
	files, _ := source.Unpack(upload)
	var paths []string
	for name := range files {
		paths = append(paths, path.Join(source.Wrapper(upload), name))
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func TestAChosenRobotLeavesTheOtherBotsBehindInAnyLayout(t *testing.T) {
	rival := zipOf(t, map[string]string{"a/Rival.class": "x", "a/Rival.properties": "robot.classname=a.Rival"})
	for name, layout := range map[string]struct {
		files        map[string]string
		choice, want string
	}{
		"Robocode's folder": {map[string]string{
			"robots/mine/Gun.java": gunSource, "robots/mine/Aim.java": aimSource, "robots/mine/angles.txt": "1",
			"robots/mine/Secret.java": secretSource, "robots/mine/Secret.data/n.txt": "1",
			"robots/other/notes.txt": "x", "robots/script.js": "x", "robots/renamed.jar": rival,
		}, "mine.Gun", "robots/mine/Aim.java robots/mine/Gun.java robots/mine/angles.txt"},
		"Eclipse": {map[string]string{
			"src/mine/Gun.java": gunSource, "src/mine/Aim.java": aimSource, "src/mine/Secret.java": secretSource,
			"bin/mine/Secret.class": "x", "trees.jar": zipOf(t, map[string]string{"trees/Tree.class": "x"}),
		}, "mine.Gun 1.0", "src/mine/Aim.java src/mine/Gun.java trees.jar"},
		"Maven": {map[string]string{
			"pom.xml": "", "src/main/java/mine/Gun.java": gunSource, "src/main/java/mine/Secret.java": secretSource,
			"src/main/resources/mine/Gun.data/n.txt": "1", "src/main/resources/mine/Secret.data/n.txt": "1",
			"src/main/resources/tables/angles.txt": "1",
		}, "mine.Gun", "pom.xml src/main/java/mine/Gun.java src/main/resources/mine/Gun.data/n.txt " +
			"src/main/resources/tables/angles.txt"},
		"no folders for packages": {map[string]string{
			"Gun.java": gunSource, "Aim.java": aimSource, "Secret.java": secretSource,
		}, "mine.Gun", "Aim.java Gun.java"},
		"files and folders of any name": {map[string]string{
			"code/bot.java": gunSource, "helpers/Aim.java": aimSource, "code/Secret.java": secretSource,
			"before/Gun.java": "package old; public class Gun {}",
		}, "mine.Gun", "code/bot.java helpers/Aim.java"},
		"a renamed jar": {map[string]string{
			"renamed.jar": rival, "mine/Secret.java": secretSource,
		}, "a.Rival", "renamed.jar"},
		"a team": {map[string]string{
			"src/mine/Duo.team": "team.members=mine.Gun,a.Rival", "src/mine/Other.team": "team.members=mine.Secret",
			"src/mine/Gun.java": gunSource, "src/mine/Secret.java": secretSource, "renamed.jar": rival,
		}, "mine.Duo", "renamed.jar src/mine/Duo.team src/mine/Gun.java"},
	} {
		t.Run(name, func(t *testing.T) {
			asFolderAndZip(t, layout.files)
			for _, top := range []string{"all", "all.zip"} {
				upload, err := OpenBot(top + "#" + layout.choice)
				if got := pathsIn(upload); err != nil || got != layout.want {
					t.Errorf("%s gives %v and\n%s, want\n%s", top, err, got, layout.want)
				}
				if _, choice := source.SplitRobot(upload.FileName); choice != layout.choice {
					t.Errorf("%s is called %s", top, upload.FileName)
				}
			}
		})
	}
}

func TestAChosenTeamIsFoundWhenAllThatIsLeftLiesInOnePackage(t *testing.T) {
	asFolderAndZip(t, map[string]string{
		"a/teams/Duo.team": "team.members=a.bots.One,a.bots.One",
		"a/bots/One.java":  "package a.bots; public class One {}",
		"b/Secret.java":    "package b; public class Secret {}",
	})
	for _, top := range []string{"all", "all.zip"} {
		upload, err := OpenBot(top + "#a.teams.Duo")
		if team := robocode.ReadTeam(upload); err != nil || team == nil || team.Class != "a.teams.Duo" {
			t.Errorf("%s gives %v and %v", top, team, err)
		}
	}
}

func TestAMistakeInARobotUnderSrcHasItsPath(t *testing.T) {
	asFolderAndZip(t, map[string]string{"src/mine/Gun.java": gunSource, "src/other/Old.java": "package other;"})
	upload, err := OpenBot("all#mine.Gun")
	bot := Bot{Argument: "all#mine.Gun", Upload: upload}
	bot.Diagnostics = []source.Diagnostic{{File: "Gun.java", Line: 1}}
	if got := bot.Quoted()[0].File; err != nil || got != filepath.Join("all", "src", "mine", "Gun.java") {
		t.Errorf("it gives %s and %v", got, err)
	}
}
