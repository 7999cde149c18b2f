//go:build linux

package serving

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

// editions is how many modules each compiled bot has. With a new one every time, the worker's caches of
// modules would still be filling at the end of a soak. A comment that always differs keeps the compilers at work.
const editions = 10

const cBot = `#include "gunheat.h"
void run(void) { for (;;) { ahead(100 + %d); turn_gun_right(360); turn_right(70); } }
void on_scanned_robot(const ScannedRobotEvent *e) { fire(2); }
// %d
`

const javaBot = `import robocode.*;
public class Bot extends Robot {
    private static final java.util.List<String> seen = new java.util.ArrayList<>();
    public void run() { while (true) { ahead(100 + %d); turnGunRight(360); turnRight(70); } }
    public void onScannedRobot(ScannedRobotEvent e) { seen.add(e.getName() + e.getTime()); fire(2); }
}
// %d
`

func compileC(u user, round int) {
	u.need(source.C)
	u.buildAndPlay("bot.c", fmt.Sprintf(cBot, round%editions, time.Now().UnixNano()))
}

// compileJava uploads a jar and source by turns.
func compileJava(u user, round int) {
	u.need(source.Java)
	if round%2 == 0 {
		jar := e2e.JavaJar(u.t)
		u.buildAndPlay(jar.FileName, string(jar.Content))
		return
	}
	u.buildAndPlay("Bot.java", fmt.Sprintf(javaBot, round%editions, time.Now().UnixNano()))
}

func (u user) buildAndPlay(fileName, content string) {
	id := u.build(u.Client, fileName, content)
	link := u.Play(e2e.JSON{"bots": []string{id, id, "sample/spinner"}, "rounds": 2}, 0)
	u.seeTheEnd(u.Watch(link.WatchToken))
}

// need skips a chore whose language the worker cannot build.
func (u user) need(language source.Language) {
	var list api.LanguageList
	until(u.t, "the worker has tested its toolchains", func() bool {
		u.Get("/api/v1/languages").Decode(http.StatusOK, &list)
		return len(list.Languages) > 0
	})
	support := list.Languages[slices.IndexFunc(list.Languages, func(s source.Support) bool {
		return s.Language == language
	})]
	if !support.Ready {
		u.t.Skipf("%s: %s", support.Problem, support.Install)
	}
}

// build uploads a file as a user's bot, and returns its id once it is built.
func (u user) build(owner *e2e.Client, fileName, code string) string {
	var bot api.Bot
	until(u.t, "the bot is built", func() bool {
		answer := owner.Put("mine", fileName, code, true)
		answer.Decode(min(answer.Status, http.StatusCreated), &bot)
		return bot.Version.State != store.Building
	})
	if bot.Version.State != store.Ready {
		u.t.Fatalf("the bot did not build: %+v", bot.Version)
	}
	return bot.ID
}
