package lessons_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bots/lessons"
	"github.com/gunheat/gunheat/internal/source"
)

func build(t *testing.T, runner *battle.Runner, upload source.Upload) []byte {
	built, err := runner.Build(t.Context(), upload)
	if err != nil || built.Module == nil {
		t.Fatalf("%v %+v\n%s", err, built.Diagnostics, upload.Content)
	}
	return built.Module
}

func attempt(
	t *testing.T,
	runner *battle.Runner,
	lesson lessons.Lesson,
	seed int64,
	modules ...[]byte,
) lessons.Verdict {
	b, err := runner.Start(t.Context(), lesson.Recipe("learner", seed), modules, battle.Options{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	for b.Step() {
	}
	if own := b.Result().Bots[0]; len(own.Faults) > 0 || own.SkippedTicks > 0 {
		t.Fatalf("seed %d: %+v", seed, own)
	}
	public, private := b.Replay()
	file, err := replay.Attach(public, private, func(seat int) bool { return seat == 0 })
	if err != nil {
		t.Fatal(err)
	}
	player, err := replay.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := lesson.Judge(player)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestSolutionsPassAndStartersDoNot(t *testing.T) {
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
				starter, solution := build(
					t,
					runner,
					lesson.Starter(language),
				), build(
					t,
					runner,
					lesson.Solution(language),
				)
				for seed := range int64(10) {
					before, after := attempt(
						t,
						runner,
						lesson,
						seed,
						starter,
						opponent,
					), attempt(
						t,
						runner,
						lesson,
						seed,
						solution,
						opponent,
					)
					t.Logf("seed %d: the starter: %s The solution: %s", seed, before.Detail, after.Detail)
					if before.Passed || !after.Passed {
						t.Errorf(
							"seed %d: the starter passed: %v; the solution passed: %v",
							seed,
							before.Passed,
							after.Passed,
						)
					}
				}
			})
		}
	}
}
