package lessons_test

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/bots/lessons"
)

// editorColumns is what the editor shows without scrolling in a window 1360 pixels wide.
const editorColumns = 70

func TestEveryLessonHasTextAndCodeThatFitsTheEditor(t *testing.T) {
	for _, lesson := range lessons.Course {
		if len(lesson.Text) < 2 {
			t.Errorf("the text of %s is %q", lesson.ID, lesson.Text)
		}
		for _, language := range lessons.Languages {
			code := string(lesson.Starter(language).Content) + string(lesson.Solution(language).Content)
			for line := range strings.SplitSeq(code, "\n") {
				if len(line) > editorColumns {
					t.Errorf("%s has a line of %d columns: %s", lesson.ID, len(line), line)
				}
			}
		}
	}
}
