package store_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func scored(totals ...float64) job.Outcome {
	var result frame.Result
	for _, total := range totals {
		result.Bots = append(result.Bots, frame.BotResult{Score: frame.Score{Total: total}})
	}
	return job.Outcome{Played: &job.Played{Result: result}}
}

func TestMailSaysWhatHappenedToWhichBotAgainstWhom(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o, rival := t.Context(), newOwner(t, s), newOwner(t, s)
		seats := []store.Version{
			rival.build(rival.upload("weak", "code"), true),
			o.build(o.upload("mine", "code"), true),
			rival.build(rival.upload("strong", "code"), true),
		}
		weak, strong := rival.Name+"/weak", rival.Name+"/strong"
		cases := []struct {
			outcome job.Outcome
			place   int
			tied    bool
			rivals  []string
		}{
			{scored(1, 2, 3), 2, false, []string{strong, weak}},
			{scored(1, 3, 3), 1, true, []string{strong, weak}},
			{job.Outcome{Failure: "no memory"}, 0, false, []string{weak, strong}},
		}
		for i, c := range cases {
			must(s.Finish(ctx, job.Lease{Job: o.battles(1, seats...)[0].Job()}, c.outcome))
			m := must(s.Messages(ctx, o.ID, int64(i+1), 1))[0]
			if m.Bot != o.Name+"/mine" || m.Place != c.place || m.Tied != c.tied || !slices.Equal(m.Rivals, c.rivals) {
				t.Errorf("battle %d: %+v", i, m)
			}
		}

		must(0, s.DeleteBot(ctx, must(s.Bot(ctx, rival.Name, "strong")).ID))
		if m := must(s.Messages(ctx, o.ID, 1, 1))[0]; !slices.Equal(m.Rivals, []string{"a deleted bot", weak}) {
			t.Errorf("after a deletion, the rivals are %q", m.Rivals)
		}
	})
}
