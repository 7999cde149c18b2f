package room_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/room"
)

func batch(inputs int) string {
	return `{"type":"inputs","inputs":[` + strings.Repeat("{},", inputs-1) + `{"keys":2047,"power":30}]}`
}

// messages has the words of each one's error, or none for one that is good.
var messages = map[string]string{
	batch(room.MaxBatch):                           "",
	batch(room.MaxBatch + 1):                       "1 to 128 inputs",
	`{"type":"inputs"}`:                            "1 to 128 inputs",
	`{"type":"inputs","seq":-1,"inputs":[{}]}`:     "seq must be",
	`{"type":"inputs","seq":1e99,"inputs":[{}]}`:   "seq has a value",
	`{"type":"inputs","inputs":[{"keys":2048}]}`:   "unknown key",
	`{"type":"inputs","inputs":[{"power":31}]}`:    "power above 30",
	`{"type":"inputs","inputs":[{"x":-1}]}`:        "x has a value",
	`{"type":"resync","snapshot":"%"}`:             "base64",
	`{"type":"settings","settings":{"pace":60}}`:   "",
	`{"type":"of a later release","unknown":true}`: "",
	`null`: "needs a type",
	`[`:    "JSON object",
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, words := range messages {
		_, err := room.Parse([]byte(text))
		if (err == nil) != (words == "") ||
			err != nil && !strings.Contains(err.Error(), words) {
			t.Errorf("%.60s: got %v, want %q", text, err, words)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range messages {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		const maxCloseReason = 123
		request, err := room.Parse(text)
		if err != nil && len(err.Error()) > maxCloseReason {
			t.Fatalf("%q does not fit a close message", err)
		}
		if err == nil && request.Type == "inputs" &&
			(request.Seq < 0 || len(request.Inputs) > room.MaxBatch || !request.Inputs[0].Valid()) {
			t.Fatalf("accepted %+v", request)
		}
		if settings, err := room.Defaults("a room").
			With(request.Settings); err == nil &&
			(settings.Pace < room.MinPace || strings.ContainsRune(settings.Name, 0)) {
			t.Fatalf("accepted %+v", settings)
		}
	})
}

func TestSettingsAreCheckedOnBothSidesOfEachLimit(t *testing.T) {
	for text, good := range map[string]bool{
		`{"pace":10}`: true, `{"pace":9}`: false, `{"pace":60}`: true, `{"pace":61}`: false,
		`{"delay":0}`: true, `{"delay":-1}`: false, `{"delay":30}`: true, `{"delay":31}`: false,
		`{"rounds":100}`: true, `{"rounds":101}`: false, `{"rounds":0}`: false, `{"width":399}`: false, `{"height":5001}`: false,
		`{"randomTeams":1}`: false, `{"randomTeams":4}`: true, `{"randomTeams":5}`: false, `{"countdown":0}`: true, `{"countdown":11}`: false,
		`{"sync":"psychic"}`: false, `{"name":" \n"}`: false,
		`{"name":"` + strings.Repeat("戦", 60) + `"}`: true, `{"name":"` + strings.Repeat("a", 61) + `"}`: false,
	} {
		var changes room.SetupChanges
		if err := json.Unmarshal([]byte(text), &changes); err != nil {
			t.Fatal(err)
		}
		if _, err := room.Defaults("a room").With(changes); (err == nil) != good {
			t.Errorf("%s: %v", text, err)
		}
	}
}
