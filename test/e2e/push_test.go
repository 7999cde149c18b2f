//go:build unix

package e2e_test

import (
	"testing"

	"github.com/gunheat/gunheat/api"
)

func TestPushForPracticeLeavesTheVersionThatFights(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, serveWithDefaults(t).Client().URL)
	term.run(`gunheat login "$ARENA" --guest; gunheat push bot.js --practice`, "", 0, "No version fights yet.")
	term.run("gunheat push bot.js", "", 0, "ready to fight (version 1)")
	term.write("bot.js", `import { Robot } from "gunheat";
		export default class extends Robot { run() { console.log("an experiment"); } }`)
	term.run("gunheat push bot.js --practice", "", 0, "(version 2). Version 1 fights.")

	var pushed struct {
		api.Bot
		Battle api.BattleLink
	}
	term.json("gunheat push bot.js --practice --against sample/walls --rounds 1 --pace 0", 0, &pushed)
	if pushed.Active.Number != 1 || pushed.Version.Number != 2 {
		t.Errorf("the bot is %+v", pushed.Bot)
	}
	term.run("gunheat watch "+pushed.Battle.ID, "", 0, "an experiment")
}
