package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestATournamentTakesAnOrdinaryNameAndNoPastDeadline(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"name": "Year 9: Robots (2026)"})
		yesterday := time.Now().Add(-24 * time.Hour)
		late := e2e.JSON{"name": "cup", "format": "knockout", "deadline": yesterday}
		refused(t, f.teacher.Call(http.MethodPost, "/api/v1/tournaments", late), 422, "already passed")
		refused(
			t,
			f.teacher.Call(http.MethodPatch, "/api/v1"+f.path, e2e.JSON{"deadline": yesterday}),
			422,
			"already passed",
		)
		extension := "/api/v1" + f.path + "/entrants/" + f.entrant("one").ID + "/extension"
		refused(t, f.teacher.Call(http.MethodPut, extension, e2e.JSON{"until": yesterday}), 422, "already passed")
	})
}

func TestSomeoneWhoHasNotJoinedCanBeGivenMoreTime(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.play()
		late := account(t, f.teacher.Guest(), "late")
		entry := e2e.JSON{"bot": late.Upload("homework", bot("/* at last */"))}
		refused(t, late.Call(http.MethodPut, "/api/v1"+f.joining, entry), 409, "ask the organiser")
		if seen := get[api.Tournament](t, late, f.path); seen.Refusal == "" || seen.Code != "" {
			t.Errorf("before the invitation they see %+v", seen)
		}

		call[any](t, f.teacher, http.MethodPut, f.path+"/invitations/late", e2e.JSON{"until": nextCentury})
		seen := get[api.Tournament](t, late, f.path)
		if seen.Refusal != "" || seen.Code == "" ||
			len(seen.Entrants) != 2 {
			t.Errorf("after it they see %+v", seen)
		}
		if others := get[api.Tournament](t, f.students["one"], f.path).Invitations; len(others) > 0 {
			t.Errorf("another student sees %+v", others)
		}
		if mail := mailOfType(late, "extension"); len(mail) != 1 || mail[0].State != "invited" {
			t.Errorf("they heard %+v", mail)
		}

		call[any](t, late, http.MethodPut, "/tournament-codes/"+f.read().Code+"/entrant", entry)
		waiting := f.entrant("late")
		if !waiting.Latecomer || waiting.Version != 1 ||
			len(f.csv("standings.csv")) != 2 {
			t.Errorf("before a rerun they are %+v", waiting)
		}
		f.rerun()
		if now := f.read(); now.Decided != 2 || !f.entrant("late").PlayedAll || now.LastRerun.Last != 1 {
			t.Errorf("after a rerun the tournament is %+v", now)
		}
	})
}
