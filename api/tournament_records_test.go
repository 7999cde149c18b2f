package api_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

func (f final) read() api.Tournament { return get[api.Tournament](f.t, f.teacher, f.path) }

func (f final) entrant(name string) api.Entrant {
	entrants := f.entrants()
	return entrants[slices.IndexFunc(entrants, func(e api.Entrant) bool { return e.Name == name })]
}

func (f final) play() api.Match {
	call[any](f.t, f.teacher, http.MethodPost, f.path+"/start", nil)
	return f.finish()
}

// rowsOf reads an exported CSV file, with each row by its headings.
func rowsOf(t *testing.T, content []byte) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\uFEFF")))).ReadAll()
	check(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func (f final) csv(name string) []map[string]string {
	return rowsOf(f.t, f.teacher.Get("/api/v1"+f.path+"/"+name).Body)
}

// sources returns the rows of the export's contents.csv, with each file's text under "text".
func (f final) sources() []map[string]string {
	packed := f.teacher.Get("/api/v1" + f.path + "/sources.zip").Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	check(f.t, err)
	contents, err := fs.ReadFile(archive, "contents.csv")
	check(f.t, err)
	rows := rowsOf(f.t, contents)
	for _, row := range rows {
		if row["file"] != "" {
			text, err := fs.ReadFile(archive, row["file"])
			check(f.t, err)
			row["text"] = string(text)
		}
	}
	return rows
}

func rowsFor(rows []map[string]string, entrant string) []map[string]string {
	return slices.DeleteFunc(rows, func(row map[string]string) bool { return row["entrant"] != entrant })
}

func mailOfType(user *e2e.Client, kind string) []store.Message {
	return slices.DeleteFunc(user.Messages(), func(m store.Message) bool { return m.Type != kind })
}

func TestAnAdminHandsOverATournamentWhoseOrganiserHasGone(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"hidden": true})
		played := f.play()
		call[any](t, f.teacher, http.MethodDelete, "/me", e2e.JSON{"password": password})

		student := f.students["one"]
		seen := get[api.Tournament](t, student, f.path)
		if !seen.Orphaned || seen.Organiser == "teacher" || len(seen.Standings) > 0 {
			t.Errorf("a student sees %+v", seen)
		}
		if orphans := get[api.TournamentList](t, f.admin, "/orphaned-tournaments").Tournaments; len(orphans) != 1 {
			t.Errorf("the admin sees %+v", orphans)
		}
		f.teacher = account(t, student.Guest(), "deputy")
		toNobody := f.admin.Call(http.MethodPut, "/api/v1"+f.path+"/organiser", e2e.JSON{"organiser": "nobody"})
		refused(t, toNobody, 422, "no user")
		call[any](t, f.admin, http.MethodPut, f.path+"/organiser", e2e.JSON{"organiser": "deputy"})
		call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"hidden": false})

		if now := f.match(); *now.Outcome != *played.Outcome || !f.exports("fire(3)") {
			t.Errorf("the match was %+v, and is %+v", played, now)
		}
		student.Get("/api/v1/watch/"+played.WatchToken+"/replay").Decode(http.StatusOK, nil)
		if len(mailOfType(student, "handover")) != 1 || mailOfType(f.teacher, "handover")[0].State != "yours" {
			t.Errorf("the student heard %+v, and the deputy %+v", student.Messages(), f.teacher.Messages())
		}
	})
}

func TestANewOrganiserGetsNoLaterSourceOfTheOldOne(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		old := f.teacher
		call[any](
			t,
			old,
			http.MethodPost,
			f.path+"/entrants",
			e2e.JSON{"bot": old.Upload("model", bot("/* entered */"))},
		)
		f.play()
		call[any](t, f.admin, http.MethodPut, f.path+"/organiser", e2e.JSON{"organiser": "boss"})
		f.teacher = f.admin
		f.local.Store.AdvanceClock(time.Second)
		old.Put("model", "bot.js", bot("/* private */"), true)
		extension := "/api/v1" + f.path + "/entrants/" + f.entrant("model").ID + "/extension"
		refused(t, f.admin.Call(http.MethodPut, extension, e2e.JSON{"until": nextCentury}), 409, "no further part")
		f.rerun()
		if rows := rowsFor(f.sources(), "model"); len(rows) != 1 || !strings.Contains(rows[0]["text"], "entered") {
			t.Errorf("the export has %v", rows)
		}
	})
}

func TestLeavingTakesANameAndASourceAndTheExportSaysSo(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		played := f.play()
		call[any](t, f.students["one"], http.MethodDelete, "/me", e2e.JSON{})
		call[any](t, f.students["two"], http.MethodDelete, "/me/bots/homework", nil)

		if left := f.entrant("deleted"); left.Absence != "has left the server" || !left.PlayedAll {
			t.Errorf("the roster says %+v", left)
		}
		f.teacher.Get("/api/v1/watch/"+played.WatchToken+"/replay").Decode(http.StatusOK, nil)
		sources := f.sources()
		for name, want := range map[string]string{"deleted": "has left the server", "two": "has deleted its bot"} {
			rows := rowsFor(slices.Clone(sources), name)
			if len(rows) != 1 || rows[0]["missing because"] != want || rows[0]["version"] != "1" {
				t.Errorf("of %s the export says %v", name, rows)
			}
		}
	})
}

func TestABanHidesAnEntrantsNameAndSourceUntilItIsLifted(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.play()
		user, _, _ := strings.Cut(f.entrant("one").Bot, "/")
		call[any](t, f.admin, http.MethodPatch, "/users/"+user, e2e.JSON{"banned": true})
		if rows := rowsFor(f.sources(), "banned"); len(rows) != 1 || rows[0]["missing because"] != "is banned" {
			t.Errorf("the export says %v", rows)
		}
		call[any](t, f.admin, http.MethodPatch, "/users/"+user, e2e.JSON{"banned": false})
		if rows := rowsFor(f.sources(), "one"); len(rows) != 1 || rows[0]["text"] == "" {
			t.Errorf("the export says %v", rows)
		}
	})
}

func TestARollbackBeforeTheDeadlineDecidesWhatFights(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		f.students["one"].Put("homework", "bot.js", bot("/* an experiment */"), true)
		call[any](t, f.students["one"], http.MethodPatch, "/me/bots/homework", e2e.JSON{"active": 1})
		if version := f.entrant("one").Version; version != 1 {
			t.Errorf("the roster has version %d", version)
		}
		if m := f.play(); *m.Versions != [2]int{1, 1} || f.exports("an experiment") {
			t.Errorf("the versions %v played, or the export has the other", m.Versions)
		}
	})
}

func TestTheExportSaysWhichVersionPlayedEachMatch(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		for _, name := range []string{"third", "fourth"} {
			f.students[name] = f.teacher.Guest()
			entry := e2e.JSON{"name": name, "bot": f.students[name].Upload("homework", bot("this.fire(3);"))}
			call[any](t, f.students[name], http.MethodPut, f.joining, entry)
		}
		f.play()
		// Whoever won is in the final.
		winner := f.entrants()[f.read().Standings[0].Entrant]
		student := f.students[winner.Name]
		call[any](
			t,
			f.teacher,
			http.MethodPut,
			f.path+"/entrants/"+winner.ID+"/extension",
			e2e.JSON{"until": nextCentury},
		)
		call[any](t, student, http.MethodPut, f.joining, e2e.JSON{"name": winner.Name})
		student.Put("homework", "bot.js", bot("/* mended */"), true)
		call[any](t, f.teacher, http.MethodPost, f.path+"/rounds/1/rerun", nil)
		f.finish()

		var versions []string
		for _, row := range f.csv("matches.csv") {
			for _, side := range []string{"first", "second"} {
				if row[side] == winner.Name {
					versions = append(versions, row[side+" version"])
				}
			}
		}
		inTable := rowsFor(f.csv("standings.csv"), winner.Name)[0]["version"]
		if !slices.Equal(versions, []string{"1", "2"}) || inTable != "1 and 2" {
			t.Errorf("the matches have the versions %v, and the table %q", versions, inTable)
		}
		rows := rowsFor(f.sources(), winner.Name)
		if len(rows) != 2 || rows[0]["rounds played"] != "1" || !strings.Contains(rows[1]["text"], "mended") {
			t.Errorf("the export has %v", rows)
		}
		now := f.read()
		played := f.entrant(winner.Name).Played
		if *now.LastRerun != (api.RoundRange{First: 1, Last: 1}) || !slices.Equal(played, []int{1, 2}) {
			t.Errorf("the tournament is %+v", now)
		}
	})
}

func TestACrashIsOnTheRosterBeforeTheStartAndInTheTableAfterIt(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		const crasher = `import { Robot } from "gunheat";
			export default class extends Robot { run() { throw new Error("a secret"); } }`
		f.students["one"].Put("homework", "bot.js", crasher, true)
		e2e.Eventually(t, "both have had a trial", func() bool {
			return f.entrant("one").Trial == "crashed" && f.entrant("two").Trial == "passed"
		})
		f.play()
		cup := f.read()
		for _, line := range cup.Standings {
			name := cup.Entrants[line.Entrant].Name
			want := map[string]int{"one": 1, "two": 0}[name]
			exported := rowsFor(f.csv("standings.csv"), name)[0]["faults"]
			if line.Faults != want || exported != strconv.Itoa(want) {
				t.Errorf("%s has %d faults, and %s in the export", name, line.Faults, exported)
			}
		}
		if strings.Contains(toJSON(t, cup), "a secret") {
			t.Error("the organiser can read a fault's text")
		}
	})
}

func TestEntrantsHearOfResultsOnlyOnceTheyArePublished(t *testing.T) {
	eachFinal(t, func(t *testing.T, f final) {
		call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"hidden": true})
		number := f.play().Winner
		winner := f.entrants()[number]
		student := f.students[winner.Name]
		if mail := mailOfType(student, "standing"); len(mail) > 0 {
			t.Fatalf("hidden results were mailed: %+v", mail)
		}
		for _, hidden := range []bool{false, true, false} {
			call[any](t, f.teacher, http.MethodPatch, f.path, e2e.JSON{"hidden": hidden})
		}
		mail := mailOfType(student, "standing")
		if len(mail) != 1 || mail[0].Place != 1 || mail[0].Of != 2 || mail[0].Wins != 1 || mail[0].Bot != winner.Bot {
			t.Errorf("the winner heard %+v", mail)
		}

		call[any](
			t,
			f.teacher,
			http.MethodPut,
			f.path+"/entrants/"+winner.ID+"/extension",
			e2e.JSON{"until": nextCentury},
		)
		if offers := mailOfType(student, "extension"); len(offers) != 1 || offers[0].State != "offered" {
			t.Errorf("of the extension they heard %+v", offers)
		}
		f.rerun()
		if mail := mailOfType(student, "standing"); len(mail) != 2 {
			t.Errorf("after a rerun they have heard %+v", mail)
		}
	})
}
