package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/league"
)

// onServerFlags move a gauntlet or a comparison to a server. GUNHEAT_URL alone does not, so no flag is bound to it.
type onServerFlags struct {
	Remote bool     `help:"Play on the server of the last login. --against then takes its bots, as OWNER/NAME."`
	Server string   `placeholder:"URL" help:"Play on this server."`
	Ladder []string `sep:"none" placeholder:"NAME" help:"Play on the server, against every bot on this ladder of its. Repeat it for more."`
}

func (f onServerFlags) onServer() bool { return f.Remote || f.Server != "" || len(f.Ladder) > 0 }

// requireOpponents catches wrong usage.
func (f onServerFlags) requireOpponents(opponents opponentFlags) error {
	switch {
	case !f.onServer():
		return opponents.require()
	case len(opponents.Pool) > 0:
		return errors.New("--pool is a folder on this machine: on a server, use --against OWNER/NAME or --ladder NAME")
	case len(opponents.Against)+len(f.Ladder) == 0:
		return errors.New("name some opponents, with --against OWNER/NAME or --ladder NAME")
	}
	return nil
}

// openSession prepares to play duels where the flags say. The caller must call the function that it returns.
func (f onServerFlags) openSession(
	r recipe.Recipe, play seriesFlags, own local.OwnBots, trust bool, notes io.Writer,
) (*series.Session, func(), error) {
	if !f.onServer() {
		return openSession(r, play.cores(), own, trust, notes)
	}
	server, err := remote.Open(cmp.Or(f.Server, os.Getenv("GUNHEAT_URL")), "")
	if err != nil {
		return nil, nil, err
	}
	atOnce := min(cmp.Or(play.Cores, series.MaxQueued), series.MaxQueued)
	return &series.Session{Server: &server, Cores: int(atOnce), Recipe: r}, func() {}, server.RequireLogin()
}

// lineUp builds the bots, or finds them on the session's server. There, it uploads the user's own files.
func (f onServerFlags) lineUp(
	ctx context.Context,
	s *series.Session,
	own local.OwnBots,
	opponents opponentFlags,
	logs replayLogsFlag,
	notes io.Writer,
) (lineup, error) {
	if s.Server == nil {
		return opponents.build(ctx, s, logs, notes)
	}
	server := *s.Server
	l := lineup{leftOut: []notBuilt{}}
	// The opponents come first, so that a mistake in them uploads nothing.
	for _, argument := range opponents.Against {
		opponent, err := findOnServer(ctx, server, argument)
		if err != nil && isLocalBot(argument) {
			return l, fmt.Errorf("%s is on this machine, and an opponent must be on the server: push it first",
				terminal.Printable(argument))
		}
		if err != nil {
			return l, err
		}
		l.opponents = append(l.opponents, opponent)
	}
	entrants, err := ladderEntrants(ctx, server, f.Ladder)
	if err != nil {
		return l, err
	}
	l.own, err = ownOnServer(ctx, server, own, notes)
	if err != nil {
		return l, err
	}
	for i := range l.own {
		l.own[i].KeepLog = logs.ReplayLogs != "none"
	}
	met := map[string]bool{}
	for _, opponent := range l.opponents {
		met[opponent.Label] = true
	}
	for _, entrant := range entrants {
		// As in a pool, a lone bot does not meet itself, and two versions may.
		itself := len(l.own) == 1 && entrant.Label == l.own[0].Label
		if !itself && !met[entrant.Label] {
			l.opponents = append(l.opponents, entrant)
		}
		met[entrant.Label] = true
	}
	if len(l.opponents) == 0 {
		return l, fmt.Errorf("there is no other bot on the ladder %s", terminal.Listed(f.Ladder))
	}
	fmt.Fprintf(notes, "Playing %s on %s.\n", terminal.Counted(len(l.opponents), "opponent"), server.Origin)
	return l, nil
}

func isLocalBot(argument string) bool {
	path, _ := local.SplitArgument(argument)
	_, err := os.Stat(path)
	return err == nil && !strings.HasPrefix(argument, local.SamplePrefix)
}

// serverContestant names a version, so that a later upload cannot take its place in the middle of a run.
func serverContestant(bot string, version int) series.Contestant {
	id := bot
	if version > 0 {
		id = fmt.Sprint(bot, "@", version)
	}
	return series.Contestant{ID: id, Label: bot, Hash: sha256.Sum256([]byte(id))}
}

func findOnServer(ctx context.Context, server remote.Server, argument string) (series.Contestant, error) {
	bot, err := server.FindBot(ctx, argument)
	return serverContestant(bot.ID, cmp.Or(bot.Asked, bot.Active, bot.Newest)), err
}

// ladderEntrants are in order of name, since their places change, and the order decides their seeds.
func ladderEntrants(ctx context.Context, server remote.Server, ladders []string) ([]series.Contestant, error) {
	var entrants []series.Contestant
	for _, name := range ladders {
		for after, more := "", true; more; {
			table, err := server.Ladder(ctx, name, after)
			if err != nil {
				return nil, err
			}
			if table.MaxBots > 1 {
				return nil, fmt.Errorf("the ladder %q is for teams, and these battles are duels", name)
			}
			for _, entry := range table.Entries {
				entrants = append(entrants, serverContestant(entry.Bot, entry.Version))
			}
			if len(entrants) > len(ladders)*league.MaxPool {
				return nil, fmt.Errorf("the ladder %q has over %d bots, the most that can be met", name, league.MaxPool)
			}
			after, more = table.Next, table.Next != ""
		}
	}
	slices.SortFunc(entrants, func(a, b series.Contestant) int { return strings.Compare(a.ID, b.ID) })
	return entrants, nil
}

// ownOnServer uploads files as practice versions of one bot, named as the last of them. A bot can read its
// own name, so two versions must have the same one.
func ownOnServer(
	ctx context.Context, server remote.Server, own local.OwnBots, notes io.Writer,
) ([]series.Contestant, error) {
	contestants := make([]series.Contestant, len(own))
	var name string
	var err error
	for i, argument := range own {
		if isLocalBot(argument) {
			name = local.BotName(argument)
			continue
		}
		contestants[i], err = findOnServer(ctx, server, argument)
		if err != nil {
			shown := terminal.Printable(argument)
			return nil, fmt.Errorf("%s is no file or folder here, and on the server: %w", shown, err)
		}
	}
	for i, argument := range own {
		if contestants[i].ID == "" {
			contestants[i], err = uploadForPractice(ctx, server, name, argument, notes)
		}
		if err != nil {
			return nil, err
		}
	}
	return contestants, nil
}

func uploadForPractice(
	ctx context.Context, server remote.Server, name, argument string, notes io.Writer,
) (series.Contestant, error) {
	name, err := names.Clean(name)
	if err != nil {
		return series.Contestant{}, fmt.Errorf("%w; push it with --name, and give that name here", err)
	}
	bot := local.Bot{Argument: argument}
	bot.Upload, err = openToSend(argument)
	if err != nil {
		return series.Contestant{}, err
	}
	uploaded, err := server.Upload(ctx, name, bot.Upload, true)
	if err != nil {
		return series.Contestant{}, err
	}
	bot.Diagnostics = uploaded.Version.Diagnostics
	bot.PrintDiagnostics(notes)
	if uploaded.Version.State != remote.Ready {
		return series.Contestant{}, terminal.ErrReported
	}
	fmt.Fprintln(notes, describePushed(uploaded))
	contestant := serverContestant(uploaded.ID, uploaded.Version.Number)
	// The same file may get another number in the next run, which must still find its battles in the journal.
	contestant.Hash = sha256.Sum256(slices.Concat([]byte(uploaded.ID+bot.Upload.FileName), bot.Upload.Content))
	return contestant, nil
}
