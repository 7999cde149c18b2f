package api_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestBotsHistoryRollbackSourceForkAndRetirement(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		nobody := e2e.InProcess(t, databaseURL)
		ada, rival := account(t, nobody, "ada"), nobody.Guest()
		sources := []string{bot("this.ahead(1);"), bot("this.ahead(2);"), "("}
		for _, code := range sources {
			ada.Put("tank", "bot.js", code, true)
		}
		change := func(body e2e.JSON) e2e.Answer { return ada.Call(http.MethodPatch, "/api/v1/me/bots/tank", body) }
		newer := get[api.VersionList](t, ada, "/me/bots/tank/versions?limit=2")
		older := get[api.VersionList](t, ada, "/me/bots/tank/versions?limit=2&after="+newer.Next)
		if len(newer.Versions) != 2 || newer.Versions[0].State != store.Failed || len(older.Versions) != 1 ||
			older.Versions[0].Number != 1 ||
			older.Next != "" {
			t.Errorf("the history is %+v, then %+v", newer, older)
		}
		if got := ada.Get(
			"/api/v1/bots/ada/tank/source?version=3",
		); string(got.Body) != sources[2] ||
			got.Header.Get("Content-Disposition") != "attachment; filename=bot.js" {
			t.Errorf("version 3 is %q, with %v", got.Body, got.Header)
		}

		refused(t, change(e2e.JSON{"active": 3}), 422, "built")
		change(
			e2e.JSON{"active": 1, "openSource": true, "listed": true, "about": "<b>x</b>\x00"},
		).Decode(http.StatusOK, nil)
		want := api.PublicBot{
			ID:         "ada/tank",
			Owner:      "ada",
			Name:       "tank",
			About:      "<b>x</b>\uFFFD",
			Language:   "javascript",
			Version:    1,
			OpenSource: true,
		}
		if listed := get[api.PublicBotList](
			t,
			nobody,
			"/bots?q=A/T",
		).Bots; !slices.Equal(
			listed,
			[]api.PublicBot{want},
		) {
			t.Errorf("the public bots are %+v", listed)
		}
		refused(t, rival.Get("/api/v1/bots/ada/tank/source?version=2"), 403, "only the version that fights")
		var fork api.Bot
		rival.Call(http.MethodPost, "/api/v1/bots/ada/tank/forks?wait=true", e2e.JSON{"name": "copy"}).
			Decode(http.StatusCreated, &fork)
		if got := rival.Get(
			"/api/v1/bots/" + fork.ID + "/source",
		).Body; string(got) != sources[0] || fork.Active == nil ||
			fork.OpenSource {
			t.Errorf("the fork is %+v, with the source %q", fork, got)
		}
		refused(
			t,
			rival.Call(http.MethodPost, "/api/v1/bots/sample/walls/forks", e2e.JSON{"name": "Copy"}),
			409,
			"already have",
		)

		change(e2e.JSON{"retired": true}).Decode(http.StatusOK, nil)
		challenge := e2e.JSON{"bots": []string{"ada/tank", "sample/duck"}}
		refused(t, rival.Call(http.MethodPost, "/api/v1/battles", challenge), 422, "retired")
		if listed := get[api.PublicBotList](t, nobody, "/bots").Bots; len(listed) > 0 {
			t.Errorf("a retired bot is listed: %+v", listed)
		}
		ada.Call(http.MethodDelete, "/api/v1/me/bots/tank", nil).Decode(http.StatusNoContent, nil)
		refused(t, ada.Call(http.MethodPost, "/api/v1/battles", challenge), 422, "/upload?name=tank")
		ada.Upload("tank", sources[0])
	})
}

func TestBotOfSeveralFilesComesBackAsItWasSent(t *testing.T) {
	ada := account(t, e2e.InProcess(t, storetest.SQLiteURL(t)), "ada")
	files := [][2]string{
		{"bot.js", `import { step } from "./lib/step.js";` + bot("this.ahead(step);")},
		{"lib/step.js", "export const step = 5;"},
		{"map.bin", "\xff\x00"},
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, file := range files {
		part, err := form.CreateFormFile("file", file[0])
		check(t, err)
		_, err = io.WriteString(part, file[1])
		check(t, err)
	}
	check(t, form.Close())
	for range 2 {
		_, err := ada.Send(http.MethodPut, "/api/v1/me/bots/tank?wait=true", form.FormDataContentType(), body.Bytes())
		check(t, err)
	}
	if v := get[api.Bot](t, ada, "/me/bots/tank").Version; v.State != store.Ready || v.Number != 1 {
		t.Errorf("after the same upload twice, the version is %+v", v)
	}
	var got [][2]string
	for _, file := range get[api.FileList](t, ada, "/bots/ada/tank/files").Files {
		if got = append(got, [2]string{file.Path, string(file.Base64)}); file.Text != nil {
			got[len(got)-1][1] = *file.Text
		}
	}
	if !slices.Equal(got, files) {
		t.Errorf("the files are %q", got)
	}
}

func TestListsOfBattlesShowEachViewerTheirOwn(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		nobody := e2e.NewLocal(t, databaseURL).Gateway()
		author, challenger := account(t, nobody, "ada"), nobody.Guest()
		author.Put("tank", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
		for _, visibility := range []string{store.Public, store.Unlisted, store.Private, store.Public} {
			challenger.Play(e2e.JSON{"bots": []string{"ada/tank", "ada/tank"}, "visibility": visibility}, 0)
		}
		all, public := "public private unlisted public ", "public public "
		for i, c := range []struct {
			user       *e2e.Client
			path, want string
		}{
			{challenger, "/me/battles", all}, {author, "/me/battles", ""}, {challenger, "/battles", public},
			{author, "/bots/ada/tank/battles", all}, {challenger, "/bots/ada/tank/battles", all}, {nobody, "/bots/ada/tank/battles", public},
		} {
			var got strings.Builder
			for page := (api.BattleList{}); ; {
				page = get[api.BattleList](t, c.user, c.path+"?limit=1&after="+page.Next)
				for _, b := range page.Battles {
					if fmt.Fprint(&got, b.Visibility, " "); b.WatchToken == "" {
						t.Errorf("case %d: a listed battle cannot be watched", i)
					}
				}
				if page.Next == "" {
					break
				}
			}
			if got.String() != c.want {
				t.Errorf("case %d, %s: %q, want %q", i, c.path, &got, c.want)
			}
		}
	})
}
