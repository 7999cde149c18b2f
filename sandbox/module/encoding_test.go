package module

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/internal/source"
)

var example = &Module{
	Language: source.TypeScript,
	ABI:      1,
	Fuel:     2,
	Wasm:     []byte("w"),
	Entry:    "b",
	Scripts: map[string]Script{
		"b": {Code: "c", SourceMap: []byte("m"), Imports: map[string]string{"./a": "a"}},
		"a": {},
	},
	Data: map[string][]byte{"z": {0xff}, "y": nil},
}

// stored is example in format 1. Databases hold such bytes, so they must always decode.
const stored = "gunheat module\n\x01\x0atypescript\x01\x02\x01w\x01b" +
	"\x02\x01a\x00\x00\x00\x01b\x01c\x01m\x01\x03./a\x01a" + "\x02\x01y\x00\x01z\x01\xff"

func TestTheFormatIsFixed(t *testing.T) {
	if got := string(example.Encode()); got != stored {
		t.Errorf("encoded as %q", got)
	}
	decoded, err := Decode([]byte(stored))
	if diff := cmp.Diff(example, decoded); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestDecodeSaysWhatIsWrong(t *testing.T) {
	cases := map[string]string{
		"\x00asm":       "not a built bot",
		magic + "\x02":  "has format 2, and this gunheat reads up to 1",
		stored + "\x00": "damaged",
		strings.Replace(stored, "\x01z", "\x01y", 1):                "damaged",
		magic + "\x01\x00\x00\x00\x00\x00" + "\xff\xff\xff\xff\x07": "damaged",
	}
	for cut := len(magic); cut < len(stored); cut++ {
		cases[stored[:cut]] = "cut short"
	}
	for encoded, want := range cases {
		if _, err := Decode([]byte(encoded)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", encoded, err, want)
		}
	}
}

// A module is known by the hash of its encoding, so no two encodings may mean the same module.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(stored))
	f.Add((&Module{}).Encode())
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if m, err := Decode(encoded); err == nil && !bytes.Equal(m.Encode(), encoded) {
			t.Errorf("%q encodes again as %q", encoded, m.Encode())
		}
	})
}
