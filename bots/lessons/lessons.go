// Package lessons is the course that takes a newcomer from driving to a boss. Each lesson has a
// starter, an opponent, a solution, and a goal that is judged from the battle's replay.
package lessons

import (
	"embed"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/source"
)

//go:embed code text
var files embed.FS

// Languages are those that the lessons are written in.
var Languages = []source.Language{source.JavaScript, source.Python}

// Lesson is one step of the course. The learner's bot takes the first seat.
type Lesson struct {
	ID, Title string
	// Text is paragraphs of plain text, with code between backticks. Code is spelt as in JavaScript.
	Text []string
	Goal string
	// Opponent is the name of a sample.
	Opponent string
	rounds   int
	starts   []recipe.Start
	judge    func(evidence) Verdict
}

// textOf reads a lesson's paragraphs, which in its file have an empty line between them.
func textOf(id string) []string {
	// This cannot fail: the files are embedded, and a test reads those of every lesson.
	text, _ := files.ReadFile("text/" + id + ".txt")
	var paragraphs []string
	for paragraph := range strings.SplitSeq(string(text), "\n\n") {
		paragraphs = append(paragraphs, strings.Join(strings.Fields(paragraph), " "))
	}
	return paragraphs
}

// Find returns the lesson with that id.
func Find(id string) (Lesson, bool) {
	i := slices.IndexFunc(Course, func(l Lesson) bool { return l.ID == id })
	if i < 0 {
		return Lesson{}, false
	}
	return Course[i], true
}

// Recipe is the lesson's battle, for a bot of that name.
func (l Lesson) Recipe(bot string, seed int64) recipe.Recipe {
	r := recipe.Default()
	r.Seed = seed
	r.Rounds = l.rounds
	r.Starts = l.starts
	r.Seats = []recipe.Seat{{Name: bot}, {Name: l.Opponent}}
	return r
}

// Starter is what the learner begins with, in one of the Languages.
func (l Lesson) Starter(language source.Language) source.Upload { return l.edition(language, false) }

// Solution is one way to reach the goal, in one of the Languages.
func (l Lesson) Solution(language source.Language) source.Upload { return l.edition(language, true) }

// edition makes the starter or the solution from the one file that holds both. Lines between "solution {" and
// "solution }" comments are only in the solution. A comment that begins "starter:" holds a line only in the starter.
func (l Lesson) edition(language source.Language, solved bool) source.Upload {
	extension, comment := ".js", "// "
	if language == source.Python {
		extension, comment = ".py", "# "
	}
	// This cannot fail: the files are embedded, and a test reads those of every lesson.
	text, _ := files.ReadFile("code/" + l.ID + extension)
	var kept strings.Builder
	inSolution := false
	for line := range strings.Lines(string(text)) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == comment+"solution {" || trimmed == comment+"solution }":
			inSolution = strings.HasSuffix(trimmed, "{")
		case strings.HasPrefix(trimmed, comment+"starter: "):
			if !solved {
				kept.WriteString(strings.Replace(line, comment+"starter: ", "", 1))
			}
		case solved || !inSolution:
			kept.WriteString(line)
		}
	}
	return source.Upload{FileName: "bot" + extension, Content: []byte(kept.String())}
}
