package lessons_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bots/lessons"
	"github.com/gunheat/gunheat/internal/source"
)

var seeds = flag.Int("seeds", 1, "how many seeds each plain reading plays")

// A reading is a change to a starter that does what the lesson's text says. readings/README.md has the format.
type reading struct {
	title    string
	language source.Language
	change   string
}

var alternatives = regexp.MustCompile(`«([^»]*)»`)

// variations returns the reading once for each combination of its alternatives.
func (r reading) variations() []reading {
	found := alternatives.FindStringSubmatch(r.change)
	if found == nil {
		return []reading{r}
	}
	var all []reading
	for choice := range strings.SplitSeq(found[1], "¦") {
		chosen := reading{r.title + ", " + choice, r.language, strings.ReplaceAll(r.change, found[0], choice)}
		all = append(all, chosen.variations()...)
	}
	return all
}

func readingsOf(t *testing.T, lesson lessons.Lesson, language source.Language) []reading {
	text, err := os.ReadFile("readings/" + lesson.ID + ".diff")
	if err != nil {
		t.Fatal(err)
	}
	var all []reading
	for _, section := range strings.Split("\n"+string(text), "\n# ")[1:] {
		heading, change, _ := strings.Cut(section, "\n")
		written, title, _ := strings.Cut(heading, ": ")
		if !slices.Contains(lessons.Languages, source.Language(written)) {
			t.Fatalf("the heading %q does not begin with a language", heading)
		}
		if source.Language(written) == language {
			all = append(all, reading{title, language, change}.variations()...)
		}
	}
	if len(all) == 0 {
		t.Fatal("the lesson has no plain reading in this language")
	}
	return all
}

// applyTo returns the starter with the reading's change made.
func (r reading) applyTo(t *testing.T, starter source.Upload) source.Upload {
	lines := strings.Split(string(starter.Content), "\n")
	for hunk := range strings.SplitSeq(strings.TrimRight(r.change, "\n"), "\n\n") {
		changes := strings.Split(hunk, "\n")
		anchor := changes[0][1:]
		at := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == anchor })
		if at < 0 {
			t.Fatalf("the starter has no line %q", anchor)
		}
		indent, _, _ := strings.Cut(lines[at], anchor)
		var replacement []string
		for _, change := range changes {
			if change[0] != '-' {
				replacement = append(replacement, indent+change[1:])
			}
		}
		lines = slices.Replace(lines, at, at+1, replacement...)
	}
	return source.Upload{FileName: starter.FileName, Content: []byte(strings.Join(lines, "\n"))}
}

func TestPlainReadingsOfTheTextPass(t *testing.T) {
	runner, err := battle.NewRunner(battle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runner.Close() })
	for _, lesson := range lessons.Course {
		for _, language := range lessons.Languages {
			t.Run(lesson.ID+"/"+string(language), func(t *testing.T) {
				t.Parallel()
				sample, _ := bots.Find(lesson.Opponent)
				opponent := build(t, runner, sample.Upload)
				for number, r := range readingsOf(t, lesson, language) {
					module := build(t, runner, r.applyTo(t, lesson.Starter(language)))
					// Each reading has its own seeds, so that a few battles cover many starts.
					for n := range *seeds {
						seed := int64(1000*(number+1) + n)
						verdict := attempt(t, runner, lesson, seed, module, opponent)
						t.Logf("%s | seed %d | %+v", r.title, seed, verdict)
						if !verdict.Passed {
							t.Errorf("%s fails on seed %d: %s", r.title, seed, verdict.Detail)
						}
					}
				}
			})
		}
	}
}
