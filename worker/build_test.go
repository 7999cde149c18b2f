package worker_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// slowToLoad is a bot that counts so far before it is a bot, which its build has to sit through.
func slowToLoad(count string) string {
	return `import { Robot } from "gunheat"; for (let i = 0; i < ` + count + `; i++); export default class extends Robot {}`
}

func TestNoBuildBlocksTheNextUpload(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	user := local.Gateway().Guest()
	newest := func() api.Version {
		var bot api.Bot
		user.Get("/api/v1/me/bots/slow").Decode(http.StatusOK, &bot)
		return bot.Version
	}
	// If a build ends before its worker is stopped, the next is tried.
	uploads := 0
	e2e.Eventually(t, "a worker is stopped in the middle of a build", func() bool {
		uploads++
		user.Put("slow", "bot.js", slowToLoad(fmt.Sprint(1_000_000+uploads)), false)
		stop := local.Worker()
		e2e.Eventually(t, "the build has begun", func() bool {
			return newest().State != store.Building ||
				slices.ContainsFunc(user.Status().Queues, func(q store.Queue) bool { return q.Running > 0 })
		})
		stop()
		return newest().State == store.Building
	})
	local.Worker()
	e2e.Eventually(t, "another worker has built it", func() bool { return newest().State != store.Building })
	if version := newest(); version.State != store.Ready {
		t.Fatalf("%+v", version)
	}

	user.Put("slow", "bot.js", slowToLoad("Infinity"), true)
	if version := newest(); version.State != store.Failed || !strings.Contains(version.Diagnostics[0].Message, "fuel") {
		t.Errorf("a bot that never loads is %+v", version)
	}
	user.Put("slow", "bot.js", slowToLoad("0"), true)
	if version := newest(); version.State != store.Ready {
		t.Errorf("the next upload is %+v", version)
	}
}
