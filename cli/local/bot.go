package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/spelling"
	"github.com/gunheat/gunheat/sandbox/module"
)

// SamplePrefix begins an argument that names a sample.
const SamplePrefix = "sample/"

// robotInPackage matches a name such as abc.Shadow 3.83c.
var robotInPackage = regexp.MustCompile(`^(\w+\.)+[A-Z]\w*( [\w.]+)?\*?$`)

// Bot is the outcome of building one BOT argument.
type Bot struct {
	battle.Built
	Argument string
	Upload   source.Upload
}

// BuildBot reports a bot that cannot be found or read as a failed build, like any other problem with the bot.
func (runner *Runner) BuildBot(ctx context.Context, argument string) (Bot, error) {
	bot := Bot{Argument: argument}
	var err error
	bot.Upload, err = OpenBot(argument, runner.RobotFolders...)
	if err != nil {
		message := strings.TrimPrefix(err.Error(), argument+": ")
		bot.Diagnostics = []source.Diagnostic{{File: argument, Severity: source.Error, Message: message}}
		bot.Unavailable = errors.Is(err, fs.ErrPermission)
		return bot, nil
	}
	if err := runner.Admit(argument, bot.Upload); err != nil {
		return bot, err
	}
	bot.Built, err = runner.Build(ctx, bot.Upload)
	return bot, cmp.Or(terminal.Interruption(ctx), err)
}

// BuildBots returns a module for each argument. It shows every bot's diagnostics before it fails.
func (runner *Runner) BuildBots(ctx context.Context, arguments []string, diagnostics io.Writer) ([][]byte, error) {
	modules := make([][]byte, len(arguments))
	var failure error
	for seat, argument := range arguments {
		if first := slices.Index(arguments, argument); first < seat {
			modules[seat] = modules[first]
			continue
		}
		bot, err := runner.BuildBot(ctx, argument)
		if err != nil {
			return nil, err
		}
		bot.PrintDiagnostics(diagnostics)
		modules[seat] = bot.Module
		if bot.Module == nil {
			failure = terminal.ErrReported
		}
	}
	return modules, failure
}

func findSample(argument string) (source.Upload, bool) {
	name, asSample := strings.CutPrefix(argument, SamplePrefix)
	sample, found := bots.Find(name)
	return sample.Upload, found && asSample
}

// OpenBot reads the file, folder or sample that an argument names.
// The folders are searched for the robots of a .team file.
func OpenBot(argument string, robotFolders ...string) (source.Upload, error) {
	if sample, found := findSample(argument); found {
		return sample, nil
	}
	asSample := strings.HasPrefix(argument, SamplePrefix)
	if argument == "" {
		return source.Upload{}, errors.New("a bot's name is empty")
	}
	upload, err := openPath(argument, robotFolders)
	path, _ := SplitArgument(argument)
	if _, missing := os.Lstat(path); missing == nil {
		return upload, err
	}
	if robotInPackage.MatchString(argument) && !IsBotFile(argument) {
		return upload, fmt.Errorf("%w; name a Java robot with its folder, as in robots#%s", err, argument)
	}
	if asSample {
		err = errors.New("there is no such sample")
	}
	if like := sampleLike(BotName(argument)); like != "" {
		return upload, fmt.Errorf("%w; did you mean %s%s?", err, SamplePrefix, like)
	}
	if asSample {
		return upload, fmt.Errorf("%w; the samples are %s", err, SampleNames())
	}
	return upload, err
}

// BotName is a sample's name, a folder's, a file's without its extension, or the class of a chosen robot.
func BotName(argument string) string {
	argument, robot := SplitArgument(argument)
	if robot != "" {
		return robot
	}
	if path, err := filepath.Abs(argument); err == nil {
		argument = path // gives "." a name
	}
	name := strings.ToValidUTF8(filepath.Base(argument), "?")
	if IsBotFile(name) {
		ending := cmp.Or(source.ArchiveEnding(name), filepath.Ext(name))
		return cmp.Or(name[:len(name)-len(ending)], name)
	}
	return name
}

// SeatName prefers the name that a Java robot has in Robocode, such as "sample.Walls 1.0".
func SeatName(name string, built []byte) string {
	m, err := module.Decode(built)
	if err != nil || m.Language != source.Java {
		return name
	}
	return m.Entry
}

// WithJavaNames gives each seat its SeatName.
func WithJavaNames(seats []recipe.Seat, modules [][]byte) []recipe.Seat {
	named := slices.Clone(seats)
	for i := range named {
		named[i].Name = SeatName(named[i].Name, modules[i])
	}
	return named
}

// IsBotFile reports whether a file's extension is one that bots have.
func IsBotFile(name string) bool {
	return source.LanguageOf(name) != "" || isTeamFile(name) || source.ArchiveEnding(name) != ""
}

// SampleNames lists the samples for a message.
func SampleNames() string {
	var names []string
	for _, sample := range bots.Samples() {
		names = append(names, sample.Name)
	}
	return strings.Join(names, ", ")
}

// sampleLike returns the sample whose name differs by at most two letters, if there is one.
func sampleLike(name string) (nearest string) {
	fewest := 3
	for _, sample := range bots.Samples() {
		if edits := spelling.Distance(strings.ToLower(name), sample.Name); edits < fewest {
			nearest, fewest = sample.Name, edits
		}
	}
	return nearest
}
