package battle_test

import (
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/internal/source"
)

// runner uses the user's cache, so that interpreters are compiled once for a machine.
var runner *battle.Runner

func TestMain(m *testing.M) {
	var err error
	if runner, err = battle.NewRunner(battle.Config{}); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

func tryBuild(t testing.TB, upload source.Upload) battle.Built {
	t.Helper()
	if language := source.Detect(upload); language != source.JavaScript && language != source.Wasm {
		for _, support := range runner.Languages(t.Context()) {
			if support.Language == language && !support.Ready {
				t.Skipf("%s: %s", support.Problem, support.Install)
			}
		}
	}
	built, err := runner.Build(t.Context(), upload)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func build(t testing.TB, upload source.Upload) []byte {
	t.Helper()
	built := tryBuild(t, upload)
	if built.Module == nil {
		t.Fatalf("%s did not build: %+v", upload.FileName, built.Diagnostics)
	}
	return built.Module
}

func file(name, text string) source.Upload {
	return source.Upload{FileName: name, Content: []byte(text)}
}

// script is a JavaScript bot of that kind, whose class body begins on line 2.
func script(kind, body string) source.Upload {
	return file("bot.js", `import * as g from "gunheat"; export default class extends g.`+kind+" {\n"+body+"\n}")
}

func buildPath(t testing.TB, parts ...string) []byte {
	t.Helper()
	upload, err := source.Open(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return build(t, upload)
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	s, ok := bots.Find(name)
	if !ok {
		t.Fatalf("there is no sample %s", name)
	}
	return build(t, s.Upload)
}

// testFuelPerTick is well under the default. Bots must do with less, and an endless loop ends sooner.
const testFuelPerTick = 2_000_000

// settings seats lone bots of those names.
func settings(rounds int, names ...string) recipe.Recipe {
	r := recipe.Default()
	r.Seed, r.Rounds = 1, rounds
	r.FuelPerTick = testFuelPerTick
	for _, name := range names {
		r.Seats = append(r.Seats, recipe.Seat{Name: name})
	}
	return r
}

type played struct {
	frame.Result
	// private has each seat's private parts, in order.
	private [][]frame.Private
	last    frame.Frame
}

func (p played) log(seat int) string {
	var text strings.Builder
	for _, part := range p.private[seat] {
		text.WriteString(part.Log)
	}
	return text.String()
}

func start(t testing.TB, r recipe.Recipe, record bool, modules ...[]byte) *battle.Battle {
	t.Helper()
	b, err := runner.Start(t.Context(), r, modules, battle.Options{Record: record})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

func finish(t testing.TB, b *battle.Battle) played {
	t.Helper()
	p := played{private: make([][]frame.Private, len(b.Result().Bots))}
	for b.Step() {
		b.Frame(&p.last)
		for _, part := range p.last.Private {
			p.private[part.Seat] = append(p.private[part.Seat], part)
		}
	}
	if b.Err() != nil {
		t.Fatal(b.Err())
	}
	p.Result = b.Result()
	b.Close()
	return p
}

func play(t testing.TB, r recipe.Recipe, modules ...[]byte) played {
	t.Helper()
	return finish(t, start(t, r, true, modules...))
}

func wantNoTrouble(t testing.TB, p played) {
	t.Helper()
	for _, bot := range p.Bots {
		if len(bot.Faults) > 0 || bot.SkippedTicks > 0 {
			t.Errorf("%s skipped %d ticks, and has the faults %+v", bot.Name, bot.SkippedTicks, bot.Faults)
		}
	}
}
