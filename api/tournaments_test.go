package api_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// final is a knockout of two students, each with a bot named homework.
type final struct {
	t              *testing.T
	local          *e2e.Local
	admin, teacher *e2e.Client
	students       map[string]*e2e.Client
	path, joining  string
	stopWorker     func()
}

func eachFinal(t *testing.T, test func(*testing.T, final)) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		f := final{t: t, local: e2e.NewLocal(t, databaseURL), students: map[string]*e2e.Client{}}
		nobody := f.local.Gateway()
		f.stopWorker, f.teacher, f.admin = f.local.Worker(), account(t, nobody, "teacher"), account(t, nobody, "boss")
		promote(t, f.local, "boss")
		cup := call[api.Tournament](
			t,
			f.teacher,
			http.MethodPost,
			"/tournaments",
			e2e.JSON{"name": "cup", "format": "knockout", "rounds": 1, "deadline": nextCentury},
		)
		f.path, f.joining = "/tournaments/"+cup.ID, "/tournament-codes/"+cup.Code+"/entrant"
		for _, name := range []string{"one", "two"} {
			student := nobody.Guest()
			f.students[name] = student
			call[any](
				t,
				student,
				http.MethodPut,
				f.joining,
				e2e.JSON{"name": name, "bot": student.Upload("homework", bot("this.fire(3);"))},
			)
		}
		test(t, f)
	})
}

func (f final) entrants() []api.Entrant { return get[api.Tournament](f.t, f.teacher, f.path).Entrants }

func (f final) match() api.Match {
	return get[api.MatchList](f.t, f.teacher, f.path+"/matches").Matches[0]
}

// schedule returns the entrant who would win a level match.
func (f final) schedule() (api.Entrant, *e2e.Client) {
	first := call[api.Tournament](f.t, f.teacher, http.MethodPost, f.path+"/start", nil).Entrants[0]
	e2e.Eventually(f.t, "the match is scheduled", func() bool { return f.match().WatchToken != "" })
	return first, f.students[first.Name]
}

func (f final) finish() api.Match {
	e2e.Eventually(
		f.t,
		"the tournament ends",
		func() bool { return get[api.Tournament](f.t, f.teacher, f.path).State == store.Done },
	)
	return f.match()
}

func (f final) rerun() {
	call[any](f.t, f.teacher, http.MethodPost, f.path+"/rounds/0/rerun", nil)
	f.finish()
}

func (f final) exports(text string) (found bool) {
	packed := f.teacher.Get("/api/v1" + f.path + "/sources.zip").Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	check(f.t, err)
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		check(f.t, err)
		found = found || bytes.Contains(content, []byte(text))
	}
	return found
}

func TestDeletingABotForfeitsAMatchThatWasScheduled(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.stopWorker()
		_, student := f.schedule()
		call[any](t, student, http.MethodDelete, "/me/bots/homework", nil)
		f.local.Worker()
		if m := f.finish(); m.Winner != 1 || m.Outcome.Forfeits != [2]bool{true, false} {
			t.Errorf("the match is %+v, with the outcome %+v", m, m.Outcome)
		}
	})
}

func TestAMatchThatWasCancelledIsPlayedAfterAll(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.stopWorker()
		f.schedule()
		call[any](t, f.admin, http.MethodPatch, "/users/teacher", e2e.JSON{"banned": true})
		call[any](t, f.admin, http.MethodPatch, "/users/teacher", e2e.JSON{"banned": false})
		f.local.Worker()
		if m := f.finish(); m.Versions == nil {
			t.Errorf("the match was decided because %s", m.Note)
		}
	})
}

func TestAnUploadAfterTheStartIsTheOrganisersOnlyWithConsent(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		entrant, student := f.schedule()
		f.finish()
		student.Put("homework", "bot.js", bot("/* first secret */"), true)
		call[any](
			t,
			f.teacher,
			http.MethodPut,
			f.path+"/entrants/"+entrant.ID+"/extension",
			e2e.JSON{"until": nextCentury},
		)
		if f.rerun(); f.exports("first secret") {
			t.Error("an extension that nobody asked for gave the source away")
		}

		other := student.Upload("other", bot("/* second secret */"))
		call[any](t, student, http.MethodPut, f.joining, e2e.JSON{"name": entrant.Name, "bot": other})
		table := string(f.teacher.Get("/api/v1" + f.path + "/standings.csv").Body)
		if strings.Contains(table, other) ||
			f.entrants()[0].NextBot != other {
			t.Errorf("the table credits a bot that has not fought:\n%s", table)
		}
		if waiting := f.entrants()[0]; waiting.NextVersion != 1 || waiting.Offered {
			t.Errorf("the roster does not tell of the late upload: %+v", waiting)
		}
		if f.rerun(); !f.exports("second secret") || f.entrants()[0].Bot != other {
			t.Errorf("an accepted extension let nothing in: %+v", f.entrants()[0])
		}

		call[any](t, student, http.MethodDelete, f.path+"/entrants/"+entrant.ID, nil)
		withdrawn := time.Now()
		e2e.Eventually(t, "the clock has moved on", func() bool { return time.Since(withdrawn) > time.Millisecond })
		student.Put("other", "bot.js", bot("/* third secret */"), true)
		if f.rerun(); f.exports("third secret") {
			t.Error("the extension outlasted a withdrawal")
		}
	})
}

func TestARerunLeavesNoBattleBehind(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.schedule()
		replaced := f.finish()
		f.rerun()
		call[any](t, f.teacher, http.MethodDelete, f.path, nil)
		f.teacher.Get("/api/v1/watch/"+replaced.WatchToken).Decode(http.StatusNotFound, nil)
	})
}

func TestARetiredBotAndABannedUsersForfeit(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		call[any](t, f.students["one"], http.MethodPatch, "/me/bots/homework", e2e.JSON{"retired": true})
		owner, _, _ := strings.Cut(f.entrants()[1].Bot, "/")
		call[any](t, f.admin, http.MethodPatch, "/users/"+owner, e2e.JSON{"banned": true})
		if shown := f.entrants()[1].Bot; shown != "" {
			t.Errorf("the roster shows %s", shown)
		}
		call[any](t, f.teacher, http.MethodPost, f.path+"/start", nil)
		if m := f.finish(); m.Outcome.Forfeits != [2]bool{true, true} {
			t.Errorf("the outcome is %+v", m.Outcome)
		}
	})
}

func TestTheDeadlineDoesNotBindTheOrganisersOwnBot(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"deadline": time.Now().Add(-time.Second)})
		call[any](
			t,
			f.teacher,
			http.MethodPost,
			f.path+"/entrants",
			e2e.JSON{"bot": f.teacher.Upload("model", bot("this.fire(1);"))},
		)
		if model := f.entrants()[2]; model.State != store.Ready {
			t.Errorf("it is %+v", model)
		}
	})
}

func TestARosterTakesPeoplesNamesAndCallsNobodyLateBeforeTheDeadline(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		for _, name := range []string{"Max O'Neil", "D’Arcy, Jo"} {
			call[any](t, f.teacher.Guest(), http.MethodPut, f.joining, e2e.JSON{"name": name})
		}
		if early := f.entrants()[2]; early.Absence != "has no bot yet" {
			t.Errorf("it is %+v", early)
		}
		refused(t, f.teacher.Put("O'Neil", "bot.js", bot(""), false), 422, `but not \"'\"`)
	})
}

func TestAcceptingAnExtensionKeepsTheBotAndTidyingUpSpoilsNoResult(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		entrant, student := f.schedule()
		f.finish()
		call[any](
			t,
			f.teacher,
			http.MethodPut,
			f.path+"/entrants/"+entrant.ID+"/extension",
			e2e.JSON{"until": nextCentury},
		)
		call[any](t, student, http.MethodPut, f.joining, e2e.JSON{"name": entrant.Name})
		if f.rerun(); f.match().Versions == nil {
			t.Errorf("the rerun was decided because one %s", f.match().Note)
		}

		call[any](t, student, http.MethodDelete, "/me/bots/homework", nil)
		table := string(f.teacher.Get("/api/v1" + f.path + "/standings.csv").Body)
		if absence := f.entrants()[0].Absence; absence != "has deleted its bot" || strings.Contains(table, "has ") {
			t.Errorf("the roster says %q, and the table\n%s", absence, table)
		}
	})
}
