package cli

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

func TestCheckPassesAGoodBot(t *testing.T) {
	o := gunheat(t, "check", "sample/walls", "--json")
	got := strings.Join(strings.Fields(o.out), "")
	if got != `{"ok":true,"language":"javascript","diagnostics":[]}` ||
		o.status != exitDone {
		t.Errorf("got %+v", o)
	}
}

func TestCheckPointsAtTheMistakeInAFolder(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "team/bot.js", `import "./aim.js";`+botThat(""))
	writeFile(t, "team/aim.js", "\ufeff// aiming\r\n\tlet 戦車 = ;\r\n")
	want := "team/aim.js:2:11: error: Unexpected \";\"\n    2 |     let 戦車 = ;\n      |                ^\n"
	if o := gunheat(t, "check", "team"); o != (outcome{exitFailed, "", want}) {
		t.Errorf("got status %d, %q and\n%s", o.status, o.out, o.err)
	}
}

func TestCheckCutsALongLineAroundTheMistake(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "packed.js", botThat(strings.Repeat("é();", 5000)+"here there;"+strings.Repeat("é();", 5000)))
	o := gunheat(t, "check", "packed.js")
	if mustSay(t, o.err, "packed.js:3:", "| …", "here there;", "…\n"); len(o.err) > 600 {
		t.Errorf("got %d bytes", len(o.err))
	}
}

func TestCheckAnswersInJSONWhateverIsWrong(t *testing.T) {
	inNewFolder(t)
	for name, content := range map[string]string{"empty.js": "", "broken.wasm": "\x00asm\x01", "cut.zip": "PK", "notes.txt": "hello", "idle.js": "let a;"} {
		writeFile(t, name, content)
	}
	for _, bot := range []string{"empty.js", "broken.wasm", "cut.zip", "notes.txt", "idle.js", "gone.js", "sample/gone", ""} {
		report := decode[checkReport](t, gunheat(t, "check", bot, "--json"), exitFailed)
		if report.OK || len(report.Diagnostics) == 0 || report.Diagnostics[0].Severity != source.Error ||
			report.Diagnostics[0].Message == "" {
			t.Errorf("%q: got %+v", bot, report)
		}
	}
}
