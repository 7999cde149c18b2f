package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
)

func TestReplayShowsWhatFightShowedWithoutTheBots(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "clumsy.js", botThat(`this.ahead(50); console.log("arrived"); null.fire();`))
	fight := strings.Fields("fight clumsy.js sample/walls --rounds=2 --seed=1 --replay=a.gunheat")
	table, document := gunheat(t, append(fight, "--log")...), gunheat(t, append(fight, "--json")...)
	mustSay(t, table.err, "clumsy: arrived\n")
	if err := os.Remove("clumsy.js"); err != nil {
		t.Fatal(err)
	}
	if o := gunheat(
		t,
		"replay",
		"a.gunheat",
		"--log",
	); o.out != table.out || !strings.HasSuffix(table.err, o.err) ||
		o.err == "" {
		t.Errorf("got %+v, want %+v", o, table)
	}
	if o := gunheat(t, "replay", "a.gunheat", "--json"); o != document {
		t.Errorf("got %+v, want %+v", o, document)
	}

	frames := 0
	for line := range strings.Lines(gunheat(t, "replay", "a.gunheat", "--frames").out) {
		var f frame.Frame
		if err := json.Unmarshal([]byte(line), &f); err != nil || f.Seq != frames || len(f.Tanks) != 2 {
			t.Fatalf("line %d: %v: %s", frames, err, line)
		}
		frames++
	}
	if ticks := decode[frame.Result](t, document, exitDone).Ticks; frames != ticks {
		t.Errorf("%d frames for %d ticks", frames, ticks)
	}
}

func TestReplayRefusesClearly(t *testing.T) {
	inNewFolder(t)
	gunheat(t, "fight", "sample/duck", "sample/duck", "--rounds=1", "--replay=whole.gunheat")
	whole, _ := os.ReadFile("whole.gunheat")
	writeFile(t, "cut.gunheat", string(whole[:len(whole)/2]))
	writeFile(t, "bot.js", botThat(""))
	for file, says := range map[string]string{"cut.gunheat": "cut short", "bot.js": "not a gunheat replay", "gone": "no such file", ".": "directory"} {
		o := gunheat(t, "replay", file, "--json")
		if mustSay(t, o.err, "gunheat: "+file+": ", says); o.status != exitFailed || o.out != "" {
			t.Errorf("got %+v", o)
		}
	}
	if o := gunheat(t, "replay", "whole.gunheat", "--json", "--frames"); o.status != exitUsage {
		t.Errorf("got %+v", o)
	}
}
