package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// seriesFlags are those of the commands that play many battles.
type seriesFlags struct {
	Rounds      *int       `placeholder:"N" help:"The rounds in each battle (default ${Rounds})."`
	Field       *fieldSize `placeholder:"WxH" help:"The field's size, from 400 to 5000 each way (default ${Width}x${Height})."`
	FuelPerTick *int64     `placeholder:"N" help:"How much a bot may compute in a tick (default ${FuelPerTick})."`
	Cores       uint       `placeholder:"N" help:"How many battles to play at once (default: one for each core). It changes no result."`
}

// duel is the recipe that all the battles share, but for its seed and its seats' names.
func (f seriesFlags) duel(seed *int64) (recipe.Recipe, error) {
	chosen := settings{
		Overrides: recipe.Overrides{Rounds: f.Rounds, FuelPerTick: f.FuelPerTick, Seed: seed},
		Field:     f.Field,
	}
	r := chosen.recipeFor(make([]recipe.Seat, 2))
	return r, r.Validate()
}

func (f seriesFlags) cores() int {
	const most = 1024
	if f.Cores == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return int(min(f.Cores, most))
}

// fighter is a built bot under the name that it has in a battle.
type fighter struct {
	name   string
	module []byte
	// keepLog puts its private part into the replays that are saved.
	keepLog bool
}

// fixture is one battle to play.
type fixture struct {
	recipe   recipe.Recipe
	modules  [][]byte
	keptLogs []bool
	// replay is the file to save it in, if any.
	replay string
}

func newFixture(r recipe.Recipe, seed int64, fighters ...fighter) fixture {
	f := fixture{recipe: r}
	f.recipe.Seed, f.recipe.Seats = seed, nil
	for _, fighter := range fighters {
		f.recipe.Seats = append(f.recipe.Seats, recipe.Seat{Name: fighter.name})
		f.modules = append(f.modules, fighter.module)
		f.keptLogs = append(f.keptLogs, fighter.keepLog)
	}
	return f
}

func (f fixture) play(ctx context.Context, arena *localArena) (frame.Result, error) {
	b, err := arena.Start(ctx, f.recipe, f.modules, battle.Options{Record: f.replay != ""})
	if err != nil {
		return frame.Result{}, err
	}
	defer b.Close()
	for ctx.Err() == nil && b.Step() {
	}
	if err = errors.Join(b.Err(), ctx.Err()); err == nil && f.replay != "" {
		err = saveReplay(f.replay, b, f.keptLogs, io.Discard)
	}
	return b.Result(), err
}

// persevere retries after a failure of our own, as often as a server would. After that it returns
// the error, and the command stops: such a failure never counts for or against a bot.
func persevere[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	for failures := 0; ; failures++ {
		outcome, err := attempt()
		ending := league.Ending{Played: err == nil, Cancelled: ctx.Err() != nil, EarlierFailures: failures}
		if league.Judge(ending) != league.Retry {
			return outcome, err
		}
	}
}

// errEnough ends a series early, and is no failure.
var errEnough = errors.New("enough")

// playSeries plays fixtures, several at once. It holds one lock around every call of fixtures and of finished.
func playSeries[Key any](ctx context.Context, arena *localArena, cores int, fixtures iter.Seq2[Key, fixture], finished func(Key, frame.Result) error) error {
	next, stop := iter.Pull2(fixtures)
	defer stop()
	var turn sync.Mutex
	group, playing := errgroup.WithContext(ctx)
	for range cores {
		group.Go(func() error {
			for {
				turn.Lock()
				key, f, more := next()
				turn.Unlock()
				if !more {
					return nil
				}
				result, err := persevere(playing, func() (frame.Result, error) { return f.play(playing, arena) })
				if err == nil {
					turn.Lock()
					err = finished(key, result)
					turn.Unlock()
				}
				if err != nil {
					return err
				}
			}
		})
	}
	err := group.Wait()
	if err == nil || errors.Is(err, errEnough) {
		return nil
	}
	if ctx.Err() != nil {
		return interruption(ctx)
	}
	return err
}

// logInterval is the time between two lines of progress in a file or a pipe.
const logInterval = 5 * time.Second

// ticker shows a series' progress: one line that is rewritten on a terminal, and a line now and then elsewhere.
type ticker struct {
	w               io.Writer
	terminal, drawn bool
	began, due      time.Time
}

func newTicker(w io.Writer) *ticker {
	t := &ticker{w: w, terminal: isTerminal(w), began: time.Now()}
	if t.due = t.began.Add(logInterval); t.terminal {
		t.due = t.began
	}
	return t
}

func (t *ticker) show(format string, args ...any) {
	if time.Now().Before(t.due) {
		return
	}
	if line := fmt.Sprintf(format, args...); t.terminal {
		fmt.Fprintf(t.w, "\r%-*s", progressColumns, line)
		t.drawn, t.due = true, time.Now().Add(progressInterval)
	} else {
		fmt.Fprintln(t.w, line)
		t.due = time.Now().Add(logInterval)
	}
}

func (t *ticker) clear() {
	if t.drawn {
		fmt.Fprintf(t.w, "\r%*s\r", progressColumns, "")
	}
}
