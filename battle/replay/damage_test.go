package replay

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/wire"
)

// playThrough returns the first error in opening a file and playing it to its end, or to the limit.
func playThrough(file []byte, limit int) error {
	p, err := Read(bytes.NewReader(file))
	if err != nil {
		return err
	}
	var f frame.Frame
	for range min(p.Result().Ticks, limit) {
		if err := p.Next(&f); err != nil {
			return err
		}
	}
	return p.Skip(limit)
}

func TestABadFileGetsAClearError(t *testing.T) {
	file := record(1, silent).replay
	sections, _ := split(file)
	changed := func(at int, to byte) []byte { return slices.Concat(file[:at], []byte{to}, file[at+1:]) }
	// edited keeps the file's own checksum right, as a forger would.
	edited := func(index int, edit func([]byte) []byte) []byte {
		content, _ := sections[index].unpack(maxSummaryBytes)
		return join(
			slices.Replace(slices.Clone(sections), index, index+1, pack(sections[index].kind, 0, edit(content))),
		)
	}
	reworded := func(old, new string) []byte {
		return edited(0, func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(new), 1) })
	}
	with := func(kind byte, content []byte) []byte {
		return join(append(slices.Clone(sections), pack(kind, 0, content)))
	}

	for _, c := range []struct {
		name string
		file []byte
		says string
	}{
		{"empty", nil, "it is empty"},
		{"a bot's source", []byte("export default class extends Robot {}"), "not a gunheat replay"},
		{"cut in its header", file[:5], "cut short"},
		{"cut at its end", file[:len(file)-7], "its last 7 bytes are missing"},
		{"with bytes after its end", append(slices.Clone(file), 0), "checksum"},
		{"with a flipped bit", changed(len(file)/2, file[len(file)/2]^1), "checksum"},
		{"of a newer format", changed(versionAt, 2), "needs a newer gunheat: it has format version 2"},
		{"under newer rules", reworded(`"rules":1`, `"rules":99`), "needs a newer gunheat: it has rules version 99"},
		{"with no summary", join(sections[1:]), "no summary"},
		{"with no orders", join(sections[:1]), "orders end"},
		{"with impossible settings", reworded(`"width":800`, `"width":8`), "field width"},
		{"with a seat missing", reworded(`{"advanced":true,"droid":false},`, ``), "every seat"},
		{"with another seed", reworded(`"seed":3`, `"seed":4`), "by tick 128 of round 1"},
		{"with a forged score", reworded(`"survival":`, `"survival":1`), "its result is not"},
		{"with orders after the end", with(ticksSection, []byte{0, 0, 0}), "its result is not"},
		{"that unpacks without end", edited(1, func([]byte) []byte { return make([]byte, 2*maxSummaryBytes) }), "cannot be unpacked"},
		{"with a vast summary", reworded(`"bots":[`, `"bots":[`+strings.Repeat("0,", maxSummaryValues)), "too large"},
		{"with another seat's part", with(privateSection, wire.AppendBytes([]byte{0}, `{"seat":9}`)), "private part"},
		{"with a hollow part", with(privateSection, wire.AppendBytes([]byte{0}, `{"paint":[{},{},{},{}]}`)), "private part"},
		{"with unreadable faults", with(faultsSection, []byte("?")), "faults"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if err := playThrough(c.file, math.MaxInt); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
	if err := playThrough(with('?', []byte("from a later release")), math.MaxInt); err != nil {
		t.Errorf("an unknown section should be skipped: %v", err)
	}
}

func TestAnEndlessStreamIsRefusedAtOnce(t *testing.T) {
	if _, err := Read(rand.NewChaCha8([32]byte{})); err == nil {
		t.Error("noise was taken for a replay")
	}
}

// FuzzPlay works inside the checksum and the packing too, since few changes would get past them.
func FuzzPlay(f *testing.F) {
	sections, _ := split(record(1, talkative).download(f, everyone))
	for index, s := range sections {
		content, _ := s.unpack(maxSummaryBytes)
		f.Add(uint8(index), content[:min(len(content), 4096)])
	}
	f.Add(uint8(0), join(sections[:1]))
	f.Fuzz(func(t *testing.T, index uint8, content []byte) {
		mixed := slices.Clone(sections)
		s := &mixed[int(index)%len(mixed)]
		*s = pack(s.kind, int(s.seat), content)
		for _, file := range [][]byte{content, join(mixed)} {
			if err := playThrough(file, 200); err != nil && !strings.Contains(err.Error(), "replay") {
				t.Errorf("an error that would puzzle its reader: %v", err)
			}
		}
	})
}
