//go:build unix

package pins

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestTheAPIKeepsWhatEveryReleasePromised(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		now := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Get("/api/v1/openapi.json").Body
		for _, broken := range apiBreaks(decode[object](t, s.read(t, descriptionFile)), decode[object](t, now)) {
			t.Error(broken)
		}
	})
}

func TestFramesKeepWhatEveryReleasePromised(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		now, err := os.ReadFile(currentFrameSchema)
		check(t, err)
		for _, broken := range frameBreaks(decode[object](t, s.read(t, frameSchemaFile)), decode[object](t, now)) {
			t.Error(broken)
		}
	})
}

// A change sets the value at a path of names in a document. It removes it if the JSON is empty.
type change struct{ path, json, breaks string }

// firstSet is a real pair of documents to change, which never changes by itself.
const firstSet set = "testdata/0.1.0"

func tryChanges(t *testing.T, file string, find func(old, now object) []string, changes []change) {
	text := firstSet.read(t, file)
	old := decode[object](t, text)
	for _, c := range changes {
		now, names := decode[object](t, text), strings.Fields(c.path)
		parent, name := field(now, names[:len(names)-1]...), names[len(names)-1]
		if delete(parent, name); c.json != "" {
			parent[name] = decode[any](t, []byte(c.json))
		}
		found := find(old, now)
		named := slices.ContainsFunc(found, func(b string) bool { return strings.Contains(b, c.breaks) })
		if named != (c.breaks != "") {
			t.Errorf("with %s = %s, want %q, and found %q", c.path, c.json, c.breaks, found)
		}
	}
}

func TestTheCheckOfTheAPITellsABreakFromAnAddition(t *testing.T) {
	const (
		guests   = "paths /api/v1/guests post "
		messages = "paths /api/v1/me/messages get "
		request  = "components schemas NewTournament "
		answer   = "components schemas BattleLink "
	)
	tryChanges(t, descriptionFile, apiBreaks, []change{
		{"paths /api/v1/new", `{"get": {}}`, ""},
		{"paths /api/v1/guests", "", "POST /api/v1/guests is gone"},
		{guests + "operationId", `"other"`, "another operationId"},
		{guests + "security", `[{"bearer": []}]`, "no longer admits"},
		{messages + "security", "", ""},
		{guests + "parameters", `[{"in": "query", "name": "x", "schema": {}}]`, ""},
		{
			guests + "parameters",
			`[{"in": "query", "name": "x", "schema": {}, "required": true}]`,
			"query.x is now required",
		},
		{messages + "parameters", `[]`, "query.after is gone"},
		{guests + "requestBody", `{"required": true}`, "now needs a body"},
		{guests + "responses 201", "", "no longer answers 201"},
		{guests + "responses 201 content", `{"text/plain": {}}`, "no longer application/json"},
		{request + "properties new", `{"type": "string"}`, ""},
		{request + "required", `["name"]`, ""},
		{request + "required", `["name", "hidden"]`, "body.hidden is now required"},
		{request + "properties hidden", "", "body.hidden is gone"},
		{request + "properties rounds type", `"number"`, ""},
		{request + "properties rounds type", `"string"`, "rounds was integer"},
		{request + "properties rounds maximum", `101`, ""},
		{request + "properties rounds maximum", `99`, "tighter maximum"},
		{request + "properties name minLength", `2`, "tighter minLength"},
		{request + "properties name pattern", `"a+"`, "another pattern"},
		{request + "properties name enum", `["a"]`, "now takes only"},
		{request + "properties deadline format", "", "no longer a time"},
		{request + "properties format enum", `["round-robin", "knockout", "swiss"]`, ""},
		{request + "properties format enum", `["knockout"]`, "can no longer be round-robin"},
		{answer + "properties new", `{"type": "string"}`, ""},
		{answer + "properties watchUrl", "", "201.battles[].watchUrl is gone"},
		{answer + "properties id type", `["string", "null"]`, "id was string"},
		{answer + "required", `[]`, "201.id may now be left out"},
	})
}

func TestTheCheckOfFramesTellsABreakFromAnAddition(t *testing.T) {
	tryChanges(t, frameSchemaFile, frameBreaks, []change{
		{"$defs Tank properties new", `{"type": "number"}`, ""},
		{"$defs Tank properties x description", `"Reworded."`, ""},
		{"$defs Tank properties x type", `"integer"`, ""},
		{"$defs Tank properties x", "", "message.frames[].tanks[].x is gone"},
		{"$defs Frame properties seq type", `"number"`, "seq was integer"},
		{"$defs Frame required", `["seq"]`, "tanks may now be left out"},
		{"$defs ResultMessage properties type enum", `["outcome"]`, "can no longer be result"},
		{"oneOf", `[{"$ref": "#/$defs/FramesMessage"}]`, "message.result is gone"},
	})
}
