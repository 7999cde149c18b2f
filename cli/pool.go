package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/pool"
	"github.com/gunheat/gunheat/internal/source"
)

// listPool returns a folder's bots, and fails if it has none.
func listPool(folder string) ([]pool.Bot, error) {
	shown := terminal.Printable(folder)
	info, err := os.Stat(folder)
	if os.IsNotExist(err) {
		return nil, fmt.Errorf("there is no folder %s", shown)
	}
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, and not a folder of bots: unpack it if it is an archive", shown)
	}
	bots, err := pool.List(os.DirFS(folder))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	if len(bots) == 0 {
		return nil, fmt.Errorf("the pool %s is empty: it holds no bot's file, folder or archive", shown)
	}
	// A team would overwhelm any single bot.
	if slices.ContainsFunc(bots, func(bot pool.Bot) bool { return !bot.Team }) {
		for i, bot := range bots {
			if bot.Team {
				bots[i].Problem = "it is a team, and teams play only in a folder of teams"
			}
		}
	}
	return bots, nil
}

// poolEntry is one of a folder's bots. Once it has been built, it has a Contestant or a Problem.
type poolEntry struct {
	pool.Bot
	contestant series.Contestant
	// choices are the robots that it turned out to hold, if there are several.
	choices []string
}

// buildPool builds a folder's bots on all cores. One that fails is left out and stops nothing, whatever the cause.
func buildPool(
	ctx context.Context, s *series.Session, folder string, bots []pool.Bot, notes io.Writer,
) ([]series.Contestant, []notBuilt, error) {
	entries, err := buildEntries(ctx, s, folder, bots, notes)
	if err != nil {
		return nil, nil, err
	}
	var chosen []pool.Bot
	for _, e := range entries {
		for _, robot := range e.choices {
			chosen = append(chosen, pool.Bot{Name: robot, Path: e.Path, Robot: robot})
		}
	}
	more, err := buildEntries(ctx, s, folder, chosen, notes)
	if err != nil {
		return nil, nil, err
	}
	entries = slices.DeleteFunc(entries, func(e poolEntry) bool { return len(e.choices) > 0 })
	entries = append(entries, more...)

	uses := map[string]int{}
	for _, e := range entries {
		uses[e.contestant.Label]++
	}
	var built []series.Contestant
	leftOut := []notBuilt{}
	for _, e := range entries {
		place := strings.ToValidUTF8(e.Argument(""), "?")
		if e.Problem != "" {
			// The report gives the reason too, but that may be hours away.
			fmt.Fprintf(notes, "Leaving out %s.\n", terminal.Printable(place))
			leftOut = append(leftOut, notBuilt{Name: place, Problem: e.Problem})
			continue
		}
		if uses[e.contestant.Label] > 1 {
			e.contestant.Label = place
		}
		built = append(built, e.contestant)
	}
	return built, leftOut, nil
}

func buildEntries(
	ctx context.Context, s *series.Session, folder string, bots []pool.Bot, notes io.Writer,
) ([]poolEntry, error) {
	progress := terminal.StartProgress(notes)
	defer progress.Stop()
	entries := make([]poolEntry, len(bots))
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(s.Cores)
	for i, bot := range bots {
		entries[i].Bot = bot
		if bot.Problem != "" || ctx.Err() != nil {
			continue
		}
		group.Go(func() error {
			err := entries[i].build(ctx, s, local.PoolArgument(folder, bot))
			progress.Show("Built %d of %d bots", done.Add(1), len(bots))
			return err
		})
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return nil, terminal.Interruption(ctx)
	}
	return entries, err
}

func (e *poolEntry) build(ctx context.Context, s *series.Session, argument string) error {
	if strings.HasPrefix(argument, local.SamplePrefix) {
		argument = "./" + argument // a folder that happens to be named sample
	}
	bot, failure := series.Persevere(ctx, func() (local.Bot, error) { return s.Runner.BuildBot(ctx, argument) })
	if bot.Module != nil {
		var err error
		e.contestant, err = s.Roster.Add(argument, bot.Module)
		return err
	}
	e.Problem = source.FirstError(bot.Diagnostics)
	if failure != nil {
		e.Problem = failure.Error()
	}
	for _, d := range bot.Diagnostics {
		if e.Robot == "" {
			e.choices = append(e.choices, strings.Fields(d.Robots)...)
		}
	}
	return nil
}

// writeLeftOut lists the bots of a pool that did not play, and writes nothing if all did.
func writeLeftOut(text io.Writer, bots []notBuilt) {
	if len(bots) > 0 {
		fmt.Fprint(text, "\nLeft out:\n")
	}
	for _, bot := range bots {
		fmt.Fprintf(text, "  %s: %s\n", terminal.Printable(bot.Name), terminal.Printable(bot.Problem))
	}
}
