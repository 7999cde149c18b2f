package api_test

import (
	"database/sql"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots/lessons"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func uploadSolution(learner *e2e.Client, lessonID string) string {
	lesson, _ := lessons.Find(lessonID)
	return learner.Upload("lesson-"+lessonID, string(lesson.Solution(source.JavaScript).Content))
}

func TestAPassIsKeptThoughNobodyAsksForTheVerdict(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		learner := local.Gateway().Guest()
		local.Worker()
		drive := uploadSolution(learner, "drive")
		// Neither of the first two may count: one is practice, and the other misses its goal.
		attempt(t, learner, "drive", e2e.JSON{"bot": drive, "seed": 1})
		attempt(t, learner, "fire", e2e.JSON{"bot": drive})
		attempt(t, learner, "radar", e2e.JSON{"bot": uploadSolution(learner, "radar")})

		var progress api.Progress
		e2e.Eventually(t, "a lesson is passed", func() bool {
			progress = call[api.Progress](t, learner, http.MethodGet, "/me/lessons", nil)
			return len(progress.Passed) > 0
		})
		if len(progress.Passed) != 1 || progress.Passed[0].Lesson != "radar" {
			t.Errorf("the learner has passed %+v", progress.Passed)
		}
		if !slices.Contains(progress.Attempted, store.AttemptedLesson{Lesson: "fire", Bot: "lesson-drive"}) {
			t.Errorf("the learner has tried %+v", progress.Attempted)
		}
	})
}

func TestAnAttemptThatCannotBeRecordedStartsNoBattle(t *testing.T) {
	databaseURL := storetest.SQLiteURL(t)
	local := e2e.NewLocal(t, databaseURL)
	learner := local.Gateway().Guest()
	local.Worker()
	bot := uploadSolution(learner, "drive")

	file := url.URL{Path: strings.TrimPrefix(databaseURL, "sqlite:")}
	db, err := sql.Open("sqlite", "file:"+file.EscapedPath()+"?_pragma=busy_timeout(30000)")
	check(t, err)
	defer db.Close()
	_, err = db.Exec(
		`CREATE TRIGGER full BEFORE INSERT ON lesson_attempts BEGIN SELECT RAISE(FAIL, 'the disk is full'); END`,
	)
	check(t, err)

	answer := learner.Call(http.MethodPost, "/api/v1/lessons/drive/attempts", e2e.JSON{"bot": bot})
	var battles int
	check(t, db.QueryRow(`SELECT COUNT(*) FROM battles WHERE id <> 'showcase'`).Scan(&battles))
	if answer.Status != http.StatusInternalServerError || battles != 0 {
		t.Errorf("the answer is %d, and %d battles are stored", answer.Status, battles)
	}
}
