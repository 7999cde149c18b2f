package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/pool"
)

// usualSeed is the default where a second run should meet the same battles, to resume or to be compared.
const usualSeed int64 = 1

// opponentFlags choose whom the user's own bots meet.
type opponentFlags struct {
	Against []string `sep:"none" placeholder:"BOT" help:"An opponent. Repeat it for more."`
	Pool    []string `sep:"none" placeholder:"DIR" help:"A folder of opponents, in which a broken one is left out. Repeat it for more."`
}

func (f opponentFlags) require() error {
	if len(f.Against)+len(f.Pool) == 0 {
		return errors.New("name some opponents, with --against BOT or --pool DIR")
	}
	return nil
}

// lineup is the built bots of a command that tries the user's own against some opponents.
type lineup struct {
	own []series.Contestant
	// opponents has those of --against first.
	opponents []series.Contestant
	leftOut   []notBuilt
}

func (l lineup) all() []series.Contestant { return slices.Concat(l.own, l.opponents) }

// openSession prepares to build bots and play their duels. The caller must call the function that it returns.
func openSession(
	r recipe.Recipe, cores int, own local.OwnBots, trust bool, notes io.Writer,
) (*series.Session, func(), error) {
	runner, err := local.NewRunner(notes, own, trust)
	if err != nil {
		return nil, nil, err
	}
	roster, err := series.NewRoster()
	if err != nil {
		runner.Close()
		return nil, nil, err
	}
	closeBoth := func() {
		roster.Close()
		runner.Close()
	}
	return &series.Session{Runner: runner, Roster: roster, Cores: cores, Recipe: r}, closeBoth, nil
}

// build builds the user's own bots and their opponents. A bot that was named must build, and one in a pool need not.
func (f opponentFlags) build(
	ctx context.Context, s *series.Session, logs replayLogsFlag, notes io.Writer,
) (lineup, error) {
	own := s.Runner.Own
	pools, err := f.listPools(own)
	if err != nil {
		return lineup{}, err
	}
	arguments := slices.Concat(own, f.Against)
	modules, err := s.Runner.BuildBots(ctx, arguments, notes)
	if err != nil {
		return lineup{}, err
	}
	named := make([]series.Contestant, len(arguments))
	for i, keepLog := range logs.keptLogs(own, arguments) {
		named[i], err = s.Roster.Add(arguments[i], modules[i])
		if err != nil {
			return lineup{}, err
		}
		named[i].KeepLog = keepLog
	}
	l := lineup{own: named[:len(own)], opponents: named[len(own):], leftOut: []notBuilt{}}
	for i, folder := range f.Pool {
		built, leftOut, err := buildPool(ctx, s, folder, pools[i], notes)
		if err != nil {
			return lineup{}, err
		}
		if len(built) == 0 {
			writeLeftOut(notes, leftOut)
			return lineup{}, fmt.Errorf("no bot in the pool %s can fight", terminal.Printable(folder))
		}
		for _, opponent := range built {
			opponent.KeepLog = logs.ReplayLogs == "all"
			l.opponents = append(l.opponents, opponent)
		}
		l.leftOut = append(l.leftOut, leftOut...)
	}
	return l, nil
}

// listPools leaves a lone bot out of a pool in which it lies. Two versions may well meet either one.
func (f opponentFlags) listPools(own local.OwnBots) ([][]pool.Bot, error) {
	var pools [][]pool.Bot
	for _, folder := range f.Pool {
		bots, err := listPool(folder)
		if err != nil {
			return nil, err
		}
		bots = slices.DeleteFunc(bots, func(bot pool.Bot) bool {
			return len(own) == 1 && sameBot(own[0], local.PoolArgument(folder, bot))
		})
		if len(bots) == 0 {
			return nil, fmt.Errorf("the pool %s holds nobody but the bot itself", terminal.Printable(folder))
		}
		pools = append(pools, bots)
	}
	return pools, nil
}

func sameBot(a, b string) bool {
	firstPath, firstRobot := local.SplitArgument(a)
	secondPath, secondRobot := local.SplitArgument(b)
	return firstRobot == secondRobot && sameFile(firstPath, secondPath) && local.MeansLoose(a) == local.MeansLoose(b)
}

// journalName tells a command's runs from all others, wherever they were started.
func journalName(command string, arguments ...[]string) string {
	for _, argument := range slices.Concat(arguments...) {
		path, _ := filepath.Abs(argument) // Without it, runs only share a journal.
		command += "\n" + path
	}
	return command
}
