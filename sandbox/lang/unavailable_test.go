package lang

import (
	"crypto/rand"
	"testing"
	"time"

	"github.com/gunheat/gunheat/sandbox/jail"
)

func TestABuildThatRanOutOfElapsedTimeTellsNothingAboutTheBot(t *testing.T) {
	mistaken := files{"bot.js": "let = ; // " + rand.Text()}
	hurried := buildFiles(t, NewBuilder(Config{Limits: jail.Limits{Wall: time.Nanosecond}}), mistaken)
	if hurried.Module != nil || !hurried.Unavailable {
		t.Errorf("with no time: %+v", hurried)
	}
	judged := buildFiles(t, NewBuilder(Config{}), mistaken)
	if judged.Module != nil || judged.Unavailable {
		t.Errorf("with time: %+v", judged)
	}
}
