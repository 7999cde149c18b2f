package api_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var ofLesson = map[string]string{"lesson": "drive", "id": "{attempt}"}

var lessonRoutes = []routeCase{
	{route: "GET /lessons", want: everyone(200)},
	{route: "GET /lessons/{lesson}", values: ofLesson, want: everyone(200)},
	{route: "GET /lessons/{lesson}", values: map[string]string{"lesson": "{new}"}, want: everyone(404)},
	{
		route:  "POST /lessons/{lesson}/attempts",
		values: ofLesson,
		body:   e2e.JSON{"bot": "{owner}/{name}"},
		want:   ownerOnly(403, 201),
	},
	{
		route:  "POST /lessons/{lesson}/attempts",
		values: ofLesson,
		body:   e2e.JSON{"bot": "{owner}/{name}", "seed": -1},
		want:   ownerOnly(403, 422),
	},
	{
		route:  "POST /lesson-attempts/{id}/verdict",
		values: ofLesson,
		want:   ownerOnly(404, 200),
		prepare: func(t *testing.T, w *world) {
			w.values["attempt"] = attempt(
				t,
				w.clients["owner"],
				"drive",
				e2e.JSON{"bot": fill("{owner}/{name}", w.values)},
			)
		},
	},
	// An ordinary battle, whose settings its owner chose, is no attempt.
	{route: "POST /lesson-attempts/{id}/verdict", want: withToken(404)},
	{route: "GET /me/lessons", want: withToken(200)},
}

// attempt plays a lesson's battle to its end, and returns its id.
func attempt(t *testing.T, learner *e2e.Client, lesson string, settings e2e.JSON) string {
	t.Helper()
	id := call[api.BattleLink](t, learner, http.MethodPost, "/lessons/"+lesson+"/attempts", settings).ID
	learner.Result(id)
	return id
}

func TestALessonIsPassedOnTheServersSeedAndForgottenWithTheAccount(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		learner := local.Gateway().Guest()
		local.Worker()
		if plain := call[api.Lesson](t, learner, http.MethodGet, "/lessons/radar", nil); plain.Solutions != nil {
			t.Error("the solutions came unasked")
		}
		// This lesson is judged from the bot's own events, which only its owner's replay has.
		lesson := call[api.Lesson](t, learner, http.MethodGet, "/lessons/radar?solutions=true", nil)
		starter := learner.Upload("starter", lesson.Starters[source.JavaScript]["bot.js"])
		solution := learner.Upload("solution", lesson.Solutions[source.JavaScript]["bot.js"])
		for _, c := range []struct {
			settings         e2e.JSON
			passed, practice bool
			progress         int
		}{
			{e2e.JSON{"bot": starter}, false, false, 0},
			{e2e.JSON{"bot": solution, "seed": 1}, true, true, 0},
			{e2e.JSON{"bot": solution}, true, false, 1},
			{e2e.JSON{"bot": solution}, true, false, 1},
			{e2e.JSON{"bot": starter}, false, false, 1},
		} {
			id := attempt(t, learner, "radar", c.settings)
			verdict := call[api.LessonVerdict](t, learner, http.MethodPost, "/lesson-attempts/"+id+"/verdict", nil)
			progress := call[api.Progress](t, learner, http.MethodGet, "/me/lessons", nil)
			if verdict.Passed != c.passed || verdict.Practice != c.practice || len(progress.Passed) != c.progress {
				t.Fatalf("%v, on seed %d: %+v, and then %+v", c.settings, learner.Result(id).Seed, verdict, progress)
			}
		}

		ada := account(t, learner, "ada")
		export := ada.Get("/api/v1/me/export").Body
		archive, err := zip.NewReader(bytes.NewReader(export), int64(len(export)))
		check(t, err)
		if text, err := fs.ReadFile(archive, "lessons.json"); !strings.Contains(string(text), `"radar"`) {
			t.Errorf("the export's lessons.json is %q: %v", text, err)
		}

		user, err := local.Store.UserByName(t.Context(), "ada")
		check(t, err)
		call[any](t, ada, http.MethodDelete, "/me", e2e.JSON{"password": password})
		if left, err := local.Store.PassedLessons(t.Context(), user.ID); len(left) > 0 || err != nil {
			t.Errorf("a deleted user has passed %v: %v", left, err)
		}
	})
}
