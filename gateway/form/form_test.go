package form

import (
	"encoding/json"
	"net/url"
	"reflect"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

// The reason in a close frame has room for this much.
const maxReasonBytes = 123

func FuzzParse(f *testing.F) {
	for _, query := range []string{"seat=1&format=patches", "fields=tanks,tanks.x,tanks.colors.gun", "fields=..,", "fields=%ff%00", "seat=9&fields=private.debug"} {
		f.Add(query)
	}
	f.Fuzz(func(t *testing.T, text string) {
		query, _ := url.ParseQuery(text)
		form, err := Parse(query)
		if err != nil && len(err.Error()) > maxReasonBytes {
			t.Fatalf("the error is too long: %v", err)
		}
		if form == nil {
			return
		}
		messages, err := form.Recast(
			[]byte(
				`{"frames":[{"seq":0,"tanks":[{"x":1,"colors":{"gun":"#fff"}}]},{"seq":1,"tanks":[],"private":[{"seat":1}]}]}`,
			),
		)
		if err != nil || len(messages) == 0 || !json.Valid(messages[len(messages)-1]) {
			t.Fatalf("got %q, %v", messages, err)
		}
	})
}

func FuzzPatch(f *testing.F) {
	const long = `"a text long enough that its object is not replaced whole"`
	f.Add(`{"d":{"a/b":1,"~0":2,"":3,"keep":`+long+`}}`, `{"d":{"a/b":2,"~1":2,"":4,"keep":`+long+`}}`)
	f.Add(`{"l":[`+long+`,`+long+`,1,2]}`, `{"l":[`+long+`,`+long+`]}`)
	f.Add(`{"l":[`+long+`],"a":[],"b":{},"c":1}`, `{"l":[`+long+`,1,2],"a":{},"b":1,"c":[]}`)
	f.Fuzz(func(t *testing.T, fromText, toText string) {
		var from, to, got object
		if json.Unmarshal([]byte(fromText), &from) != nil || json.Unmarshal([]byte(toText), &to) != nil ||
			from == nil ||
			to == nil {
			return
		}
		var patched []byte
		ops, err := jsonpatch.DecodePatch(patch(from, to))
		if err == nil {
			patched, err = ops.Apply(encode(from))
		}
		if err != nil || json.Unmarshal(patched, &got) != nil || !reflect.DeepEqual(got, to) {
			t.Fatalf("%s gives %s, %v", patch(from, to), patched, err)
		}
	})
}
