package store_test

import (
	"testing"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func (o owner) practiseTank(code string) store.Version {
	upload := source.Upload{FileName: "bot.js", Content: []byte(code)}
	v, _, err := o.s.AddVersion(o.t.Context(), o.ID, "tank", upload, store.AsPractice())
	return must(v, err)
}

func (o owner) choose(v store.Version) {
	must(0, o.s.ChangeBot(o.t.Context(), v.BotID, store.BotChange{Active: &v.Number}))
}

// expectActive demands that a version is the one that its bot fights with.
func (o owner) expectActive(when string, want store.Version) {
	o.t.Helper()
	if got := must(o.s.BotByID(o.t.Context(), want.BotID)).Active; got.ID != want.ID || got.Practice {
		o.t.Errorf("%s, %+v fights, want version %d", when, got, want.Number)
	}
}

func TestOnlyTheOwnersLatestChoiceFights(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		first := o.build(o.upload("tank", "1"), true)
		practice := o.build(o.practiseTank("2"), true)
		o.expectActive("after a practice build", first)

		overtaken := o.upload("tank", "3")
		o.choose(practice)
		o.build(overtaken, true)
		o.expectActive("after the build of an upload that a later choice overtook", practice)

		slow := o.upload("tank", "4")
		o.build(o.practiseTank("5"), true)
		o.build(slow, true)
		o.expectActive("after the build of an upload that only a practice followed", slow)

		o.choose(first)
		o.build(o.upload("tank", "6"), false)
		o.expectActive("after a rollback and a failed upload", first)
	})
}

func TestTheSameFileAgainAddsNoVersion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		first := o.build(o.upload("tank", "1"), true)
		practice := o.build(o.practiseTank("2"), true)
		if again := o.practiseTank("2"); again.ID != practice.ID || !again.Practice {
			t.Errorf("the same practice again gave %+v", again)
		}
		o.expectActive("after the same practice again", first)
		o.upload("tank", "2")
		o.expectActive("after an upload of the practice's file", practice)

		broken := o.build(o.practiseTank("("), false)
		retried := o.practiseTank("(")
		if retried.ID != broken.ID || retried.State != store.Building || o.build(retried, true).State != store.Ready {
			t.Errorf("a failed practice was tried again as %+v", retried)
		}
	})
}

func TestEnteringALadderChoosesAVersionOnlyIfNoneIsChosen(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		o.build(o.practiseTank("1"), true)
		good := o.build(o.practiseTank("2"), true)
		o.build(o.practiseTank("("), false)
		must(0, s.EnterLadder(t.Context(), "duel", o.ID, "tank", []string{good.BotID}))
		o.expectActive("after the first entry", good)
		o.build(o.practiseTank("4"), true)
		must(0, s.EnterLadder(t.Context(), "melee", o.ID, "tank", []string{good.BotID}))
		o.expectActive("after another entry", good)
	})
}

func TestAnUploadCanInsistOnTheNewestVersion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		o.upload("tank", "1")
		o.practiseTank("2")
		for _, c := range []struct {
			name    string
			after   int
			refused bool
		}{
			{"tank", 0, true}, {"TANK", 0, true}, {"tank", 1, true}, {"tank", 3, true}, {"tank", 2, false},
			{"other", 1, true}, {"other", 0, false},
		} {
			upload := source.Upload{FileName: "bot.js", Content: []byte("new")}
			_, _, err := s.AddVersion(t.Context(), o.ID, c.name, upload, store.OnlyAfter(c.after))
			if refused := refusal.Is(err, refusal.Conflict); refused != c.refused || !refused && err != nil {
				t.Errorf("%s after %d: %v", c.name, c.after, err)
			}
		}
	})
}

func TestABotEnteredDuringABuildThatFailsFieldsItsLastGoodPractice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		o := newOwner(t, s)
		good := o.build(o.practiseTank("1"), true)
		building := o.practiseTank("(")
		must(0, s.EnterLadder(t.Context(), "duel", o.ID, "tank", []string{good.BotID}))
		o.build(building, false)
		o.expectActive("after the build failed", good)
	})
}
