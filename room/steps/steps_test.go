package steps_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

func TestWhoseWordEndsAGame(t *testing.T) {
	won := steps.Vote{Ending: &room.Ending{Steps: 10, Scores: []float64{1, 0}}}
	lost := steps.Vote{Ending: &room.Ending{Steps: 12, Scores: []float64{0, 1}}}
	playing := steps.Vote{}
	gone := steps.Vote{Gone: true}
	lostAndGone := steps.Vote{Ending: lost.Ending, Gone: true}
	for name, c := range map[string]struct {
		votes []steps.Vote
		want  *room.Ending
	}{
		"both agree":                          {[]steps.Vote{won, won}, won.Ending},
		"one of two cannot end it":            {[]steps.Vote{won, playing}, nil},
		"nobody waits for one who has gone":   {[]steps.Vote{won, gone}, won.Ending},
		"two of three outvote a liar":         {[]steps.Vote{lost, won, won}, won.Ending},
		"two of three need not wait":          {[]steps.Vote{playing, won, won}, won.Ending},
		"a quarrel has no scores":             {[]steps.Vote{won, lost}, &room.Ending{Steps: 12}},
		"a word still counts after a leaving": {[]steps.Vote{won, lostAndGone}, &room.Ending{Steps: 12}},
		"a quarrel waits for the third":       {[]steps.Vote{won, lost, playing}, nil},
		"all have gone":                       {[]steps.Vote{gone, gone}, nil},
	} {
		if got := steps.Decide(c.votes); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestATeamsScoresAreSummed(t *testing.T) {
	seats := recipe.Recipe{Seats: []recipe.Seat{{Name: "a"}, {Name: "b", Team: 1}, {Name: "c", Team: 1}}}
	scores := []float64{3, 2, 2}
	result := steps.Result(seats, room.Ending{Steps: 9, Scores: scores}, nil)
	if len(result.Teams) != 2 || result.Teams[1].Rank != 1 || result.Teams[1].Score.Total != 4 {
		t.Errorf("the sides are %+v", result.Teams)
	}
	if got := steps.Scores(&result); !reflect.DeepEqual(got, scores) {
		t.Errorf("the scores are %v", got)
	}
	unscored := steps.Result(seats, room.Ending{Steps: 9}, nil)
	if got := steps.Scores(&unscored); got != nil {
		t.Errorf("a game without scores has %v", got)
	}
}

func FuzzRead(f *testing.F) {
	first := steps.Event{Step: 3, Kind: steps.NumberedAction, Seat: 1, Detail: 77, Data: []byte("jump")}.Append(nil)
	f.Add(steps.Event{Step: 300, Kind: steps.Away}.Append(first), 10)
	f.Add(first[:len(first)-1], 1)
	f.Fuzz(func(t *testing.T, encoded []byte, pageSize int) {
		var again []byte
		head := 0
		log, err := steps.Read(encoded, 2, func(e steps.Event, _ int) {
			again = e.Append(again)
			head = e.Step + 1
		})
		if err != nil || pageSize < 1 || pageSize > 1<<20 {
			return
		}
		var paged []byte
		for from := 0; from < head; {
			to := log.PageEnd(from, head, pageSize)
			if to <= from {
				t.Fatalf("the page from %d ends at %d", from, to)
			}
			paged = append(paged, log.Between(from, to)...)
			from = to
		}
		if !bytes.Equal(paged, again) {
			t.Fatalf("the pages hold %x, and the events %x", paged, again)
		}
	})
}
