package cli

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/source"
)

// savePoll is how often the bots' files are read. Reading them works with every editor and file system.
const savePoll = 150 * time.Millisecond

// workshop plays one battle again whenever its bots' files change.
type workshop struct {
	arguments []string
	recipe    recipe.Recipe
	arena     *localArena
	page      *devPage
	console   console
}

// runUntilChanged plays the battle, and returns when it is out of date, even if it is not over.
func (w *workshop) runUntilChanged(ctx context.Context) {
	before := w.readBots()
	running, outdated := context.WithCancel(ctx)
	done := make(chan struct{})
	r := w.recipe
	go func() {
		defer close(done)
		w.run(running, r)
	}()
	defer func() { outdated(); <-done }()
	for wait := savePoll; ; {
		select {
		case <-ctx.Done():
			return
		case <-w.page.reseed:
			w.recipe.Seed = recipe.RandomSeed()
			return
		case <-time.After(wait):
		}
		began := time.Now()
		if !slices.EqualFunc(before, w.readBots(), bytes.Equal) {
			return
		}
		// A large folder is read less often.
		wait = max(savePoll, 10*time.Since(began))
	}
}

// readBots gives nothing for a bot that cannot be read. Its build will say why.
func (w *workshop) readBots() [][]byte {
	var contents [][]byte
	for _, argument := range w.arguments {
		upload, _ := openBot(argument)
		contents = append(contents, upload.Content)
	}
	return contents
}

func (w *workshop) run(ctx context.Context, r recipe.Recipe) {
	w.page.update(func(s *devState) { s.Working = true })
	var run *devRun
	modules, diagnostics, err := w.build(ctx)
	if err == nil && modules != nil {
		run, err = w.play(ctx, r, modules)
	}
	if ctx.Err() != nil {
		return
	}
	problem := ""
	if err != nil {
		problem = err.Error()
		fmt.Fprintf(w.console.err, "gunheat: %s\n", printable(problem))
	} else if run != nil {
		mine := run.outline.Result.Bots[0]
		fmt.Fprintf(w.console.out, "%s  seed %d: rank %d of %d, with %.0f points and %s\n",
			time.Now().Format(time.TimeOnly), r.Seed, mine.Rank, len(modules), mine.Score.Total, counted(len(mine.Faults), "fault"))
		var troubles strings.Builder
		writeTroubles(&troubles, mine)
		fmt.Fprint(w.console.out, strings.TrimPrefix(troubles.String(), "\n"))
	}
	w.page.update(func(s *devState) {
		s.Working, s.Diagnostics, s.Problem = false, diagnostics, problem
		if run != nil {
			s.Run, s.latest = s.Revision, run
		}
	})
}

// build returns no modules unless every bot has built.
func (w *workshop) build(ctx context.Context) (modules [][]byte, diagnostics []source.Diagnostic, err error) {
	for _, argument := range w.arguments {
		bot, err := w.arena.buildBot(ctx, argument)
		if err != nil {
			return nil, nil, err
		}
		bot.printDiagnostics(w.console.err)
		modules, diagnostics = append(modules, bot.Module), append(diagnostics, bot.quoted()...)
	}
	if slices.ContainsFunc(modules, func(module []byte) bool { return module == nil }) {
		modules = nil
	}
	return modules, diagnostics, nil
}

// quoted returns the diagnostics as the page shows them: with their lines, and with their files' paths on this machine.
func (b *builtBot) quoted() (quoted []source.Diagnostic) {
	for _, d := range source.Quote(b.upload, b.Diagnostics) {
		d.File = b.pathOf(d.File)
		quoted = append(quoted, d)
	}
	return quoted
}

func (w *workshop) play(ctx context.Context, r recipe.Recipe, modules [][]byte) (*devRun, error) {
	r.Seats = withJavaNames(r.Seats, modules)
	b, err := w.arena.Start(ctx, r, modules, battle.Options{Record: true})
	if err != nil {
		return nil, err
	}
	defer b.Close()
	for b.Step() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if b.Err() != nil {
		return nil, b.Err()
	}
	public, private := b.Replay()
	run := &devRun{}
	authored := func(seat int) bool { return seat == 0 || !strings.HasPrefix(w.arguments[seat], samplePrefix) }
	if run.file, err = replay.Attach(public, private, authored); err != nil {
		return nil, err
	}
	player, err := replay.Open(run.file)
	if err != nil {
		return nil, err
	}
	run.outline, err = player.Outline(ctx)
	run.outline.Battle.Seats[0].Mine = true
	return run, err
}
