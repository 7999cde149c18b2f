package api_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// bot returns a bot whose run() has this body.
func bot(run string) string {
	return "import { Robot } from \"gunheat\";\nexport default class extends Robot {\n  run() { " + run + " }\n}\n"
}

// refused demands an RFC 9457 problem whose text has a phrase in it.
func refused(t *testing.T, answer e2e.Answer, status int, phrase string) {
	t.Helper()
	if answer.Status != status || !strings.Contains(string(answer.Body), phrase) ||
		answer.Header.Get("Content-Type") != "application/problem+json" {
		t.Errorf(
			"got %d %s %.300s, want a problem %d that says %q",
			answer.Status,
			answer.Header.Get("Content-Type"),
			answer.Body,
			status,
			phrase,
		)
	}
}

func TestBadUploadLeavesTheLastGoodVersion(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		user := e2e.InProcess(t, databaseURL).Guest()
		id := user.Upload("mine", bot("this.ahead(10);"))
		for _, c := range []struct {
			name, file, content, says string
			line                      int
		}{
			{"syntax error", "bot.js", bot("this.ahead(;"), "Unexpected", 3},
			{"empty file", "bot.js", "", "empty", 0},
			{"broken module", "bot.wasm", "\x00asm\x01\x00\x00\x00\xff", "", 0},
			{"unknown language", "bot.lua", "x = 1", "language", 0},
			{"NUL in the source", "bot.js", "\x00\xff(", "", -1},
		} {
			var got api.Bot
			user.Put("mine", c.file, c.content, true).Decode(http.StatusOK, &got)
			if got.Version.State != store.Failed || got.Active == nil || got.Active.Number != 1 ||
				len(got.Version.Diagnostics) == 0 {
				t.Fatalf("%s: %+v", c.name, got)
			}
			if d := got.Version.Diagnostics[0]; d.Message == "" ||
				!strings.Contains(strings.ToLower(d.Message), strings.ToLower(c.says)) ||
				c.line >= 0 && d.Line != c.line {
				t.Errorf("%s: %+v", c.name, d)
			}
		}
		result := user.Result(user.Play(e2e.JSON{"bots": []string{id, "sample/duck"}, "rounds": 1}, 0).ID)
		if faults := result.Bots[0].Faults; result.Bots[0].Name != "mine" || len(faults) > 0 {
			t.Errorf("the last good version did not fight: %+v", result.Bots[0])
		}
	})
}

func TestUploadsThatAreRefusedOutright(t *testing.T) {
	user := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Guest()
	user.Put("largest", "bot.js", strings.Repeat(" ", source.MaxUploadBytes), false).Decode(http.StatusCreated, nil)
	refused(t, user.Put("big", "bot.js", strings.Repeat(" ", source.MaxUploadBytes+1), false), 413, "10 MiB")
	refused(t, user.Put("big", "bot.js", strings.Repeat(" ", 2*source.MaxUploadBytes), false), 413, "10 MiB")
	refused(t, user.Put("x", "", "code", false), 422, "no name")
	refused(t, user.Put("x", strings.Repeat("n", 300)+".js", "code", false), 422, "255")
	for _, c := range []struct {
		contentType, body, says string
		status                  int
	}{
		{"text/javascript", "code", "multipart", 415},
		{"multipart/form-data; boundary=b", "--b\r\nContent-Disposition: form-data; name=\"other\"\r\n\r\nx\r\n--b--\r\n", "no field", 422},
		{"multipart/form-data; boundary=b", "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.js\"\r\n\r\ncut", "cut short", 400},
	} {
		answer, err := user.Send(http.MethodPut, "/api/v1/me/bots/x", c.contentType, []byte(c.body))
		if err != nil {
			t.Fatal(err)
		}
		refused(t, answer, c.status, c.says)
	}
	var list api.BotList
	if user.Get("/api/v1/me/bots").Decode(http.StatusOK, &list); len(list.Bots) != 1 {
		t.Errorf("refused uploads left bots behind: %+v", list)
	}
}

func TestBotNamesAreRefusedClearlyOrKeptLiterally(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		user := e2e.NewLocal(t, databaseURL).Gateway().Guest()
		for _, name := range []string{"Zoë 戦車", "Bot", "v1.2_b-3"} {
			var got api.Bot
			user.Put(name, "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
			user.Get("/api/v1/me/bots/"+url.PathEscape(name)).Decode(http.StatusOK, &got)
			if got.Name != name || !strings.HasSuffix(got.ID, "/"+name) {
				t.Errorf("%q became %+v", name, got)
			}
			user.Play(e2e.JSON{"bots": []string{got.ID, "sample/duck"}}, 0)
		}
		refused(t, user.Put("bot", "bot.js", "other", false), 409, "Bot")
		refused(t, user.Put("", "bot.js", "x", false), 404, "empty")
		for name, says := range map[string]string{
			"a/b": `\"/\"`, "<b>x</b>": "must start", "=1+1": "must start", "a\x00": `\\x00`, "a\xff": "UTF-8", strings.Repeat("n", 300): "40",
		} {
			refused(t, user.Put(name, "bot.js", "x", false), 422, says)
			refused(t, user.Get("/api/v1/me/bots/"+url.PathEscape(name)), 404, "no bot named")
		}
	})
}

func TestMissingBotLeadsToTheUploadForm(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway()
	nobody.Guest().Put("my bot", "bot.js", bot(""), false).Decode(http.StatusCreated, nil)
	refused(t, nobody.Guest().Get("/api/v1/me/bots/my%20bot"), 404, `"uploadUrl":"`+nobody.URL+`/upload?name=my+bot"`)
	refused(t, nobody.Get("/api/v1/me/bots/my%20bot"), 401, "/api/v1/guests")
}
