package cli

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// filesUnder returns the content of every file in a folder, by its path.
func filesUnder(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func mustRun(t *testing.T, command string) outcome {
	t.Helper()
	o := gunheat(t, strings.Fields(command)...)
	if o.status != exitDone {
		t.Fatalf("gunheat %s: %+v", command, o)
	}
	return o
}

// writeTalkers writes two bots that each print a secret, and then crash with it.
func writeTalkers(t *testing.T) {
	for _, name := range []string{"mine", "theirs"} {
		secret := `"secret of ` + name + `"`
		writeFile(t, "class/"+name+".js", botThat("console.log("+secret+"); throw new Error("+secret+");"))
	}
}

func TestASavedReplayHoldsNobodyElsesLogUnlessAsked(t *testing.T) {
	const (
		fight      = "fight class/mine.js sample/duck class/theirs.js --replay out/a.gunheat"
		compare    = "compare class/mine.js class/mine.js --against class/theirs.js --max-battles 4 --replays out"
		tournament = "tournament class --replays out"
	)
	for command, want := range map[string][]string{
		fight:                             {"mine"},
		fight + " --log":                  {"mine"},
		fight + " --replay-logs all":      {"mine", "theirs"},
		fight + " --replay-logs none":     nil,
		compare:                           {"mine"},
		compare + " --replay-logs all":    {"mine", "theirs"},
		compare + " --replay-logs none":   nil,
		tournament:                        nil,
		tournament + " --replay-logs all": {"mine", "theirs"},
	} {
		t.Run(command, func(t *testing.T) {
			inNewFolder(t)
			writeTalkers(t)
			if err := os.Mkdir("out", 0o755); err != nil {
				t.Fatal(err)
			}
			mustRun(t, command+" --rounds 1 --seed 1")
			files := filesUnder(t, "out")
			if len(files) == 0 {
				t.Fatal("no replay was saved")
			}
			for path := range files {
				shown := gunheat(t, "replay", path, "--log")
				var got []string
				for _, name := range []string{"mine", "theirs"} {
					if strings.Contains(shown.out+shown.err, "secret of "+name) {
						got = append(got, name)
					}
				}
				if shown.status != exitDone || !slices.Equal(got, want) {
					t.Errorf("%s has the secrets of %v, want %v: %+v", path, got, want, shown)
				}
			}
		})
	}
}

func TestALaterRunLeavesAnEarlierRunsReplaysWhereTheyAre(t *testing.T) {
	for folder, command := range map[string]string{
		"worst-replays": "compare sample/duck sample/walls --against sample/spinner --max-battles 4 --rounds 1",
		"class/matches": "tournament class --replays class/matches --rounds 1",
	} {
		t.Run(command, func(t *testing.T) {
			inNewFolder(t)
			writeTalkers(t)
			mustRun(t, command+" --seed 1")
			first := filesUnder(t, folder)
			mustRun(t, command+" --seed 1")
			if !maps.Equal(filesUnder(t, folder), first) {
				t.Error("the same battles were saved a second time")
			}

			later := mustRun(t, command+" --seed 2")
			mustSay(t, later.out+later.err, filepath.Join(folder, "run-2"))
			both := filesUnder(t, folder)
			for path, content := range first {
				if both[path] != content {
					t.Errorf("%s has changed", path)
				}
			}
			if len(first) == 0 || len(both) != 2*len(first) {
				t.Errorf("%d files became %d", len(first), len(both))
			}
		})
	}
}

func TestANamedFileIsWrittenAndTheEarlierOneKept(t *testing.T) {
	inNewFolder(t)
	writeTalkers(t)
	for extension, command := range map[string]string{
		".gunheat":   "fight sample/duck sample/duck --rounds 1 --seed 1 --replay ",
		".csv":       "tournament class --rounds 1 --seed 1 --csv ",
		"-games.csv": "tournament class --rounds 1 --seed 1 --matches ",
	} {
		folder := t.TempDir()
		t.Run(command, func(t *testing.T) {
			path := filepath.Join(folder, "saved"+extension)
			args := append(strings.Fields(command), path)
			for _, earlier := range []string{"first", "second"} {
				writeFile(t, path, earlier)
				mustSay(t, gunheat(t, args...).err, "The earlier ")
			}
			gunheat(t, args...) // It writes the same again, so there is nothing more to keep.
			files := filesUnder(t, folder)
			contents := slices.Collect(maps.Values(files))
			kept := slices.Contains(contents, "first") && slices.Contains(contents, "second")
			if !kept || len(files) != 3 || files[filepath.ToSlash(path)] == "second" {
				t.Errorf("the folder holds %q", files)
			}
		})
	}
}
