package local

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/pool"
	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/spelling"
)

// Robots finds bots by the names that Robocode's files use, in folders such as Robocode's own robots.
type Robots struct {
	folders []string
	known   []knownRobot
}

type knownRobot struct {
	robocode.Name
	argument string
	isTeam   bool
}

// ListRobots reads some folders. A jar that cannot be read does no harm until it is chosen.
func ListRobots(folders []string) (*Robots, error) {
	robots := &Robots{folders: folders}
	for _, folder := range folders {
		bots, err := pool.List(os.DirFS(folder))
		if err != nil {
			return nil, fmt.Errorf("cannot list the robots in %s: %w", terminal.Printable(folder), err)
		}
		// A jar is listed once for each of its robots, and is read once for all.
		inOneJar := func(a, b pool.Bot) bool { return a.Path == b.Path && isJar(a.Path) }
		for _, bot := range slices.CompactFunc(bots, inOneJar) {
			robots.known = append(robots.known, namesOf(folder, bot)...)
		}
	}
	return robots, nil
}

func isJar(name string) bool { return strings.EqualFold(filepath.Ext(name), ".jar") }

// PoolArgument names one of a folder's bots. A loose robot gets a star, so that no jar of it takes its place.
func PoolArgument(folder string, bot pool.Bot) string {
	if bot.Robot != "" && robocode.HasLoose(os.DirFS(filepath.Join(folder, bot.Path)), bot.Robot) {
		return bot.Argument(folder) + looseMark
	}
	return bot.Argument(folder)
}

func namesOf(folder string, bot pool.Bot) []knownRobot {
	known := knownRobot{Name: robocode.Name{Class: bot.Name}, argument: PoolArgument(folder, bot), isTeam: bot.Team}
	switch {
	case isJar(bot.Path):
		name, isItsOwn := robocode.NameOfJar(path.Base(bot.Path), bot.Name)
		if !isItsOwn {
			return namesInJar(filepath.Join(folder, bot.Path))
		}
		known.Name = name
	case bot.Team:
		known.Name = describedAt(os.DirFS(folder), bot.Path)
	case bot.Robot != "":
		properties := path.Join(bot.Path, strings.ReplaceAll(bot.Robot, ".", "/")+".properties")
		known.Version = describedAt(os.DirFS(folder), properties).Version
		known.InDevelopment = true
	}
	return []knownRobot{known}
}

func describedAt(folder fs.FS, name string) robocode.Name {
	var content []byte
	info, err := fs.Stat(folder, name)
	if err == nil && info.Mode().IsRegular() && info.Size() <= robocode.MaxFileBytes {
		content, _ = fs.ReadFile(folder, name) // Without it there is no version.
	}
	about, _ := robocode.ReadAbout(name, content)
	about.InDevelopment = true
	return about.Name
}

// namesInJar goes by the jar's own name if it describes nothing, so that its build can say what is wrong.
func namesInJar(jar string) []knownRobot {
	var known []knownRobot
	upload, _ := source.Open(jar)
	project, problem := source.Read(upload)
	if problem == nil {
		for _, about := range robocode.Describe(project) {
			known = append(known, knownRobot{Name: about.Name, argument: jar + "#" + about.Class, isTeam: about.IsTeam})
		}
	}
	if len(known) > 0 {
		return known
	}
	class, version, _ := strings.Cut(BotName(jar), "_")
	return []knownRobot{{Name: robocode.Name{Class: class, Version: version}, argument: jar}}
}

// IsWildcard reports whether a name may stand for several robots, as sample.* does.
func IsWildcard(name robocode.Name) bool { return strings.ContainsAny(name.Class, "*?") }

// Find returns the BOT arguments that a name stands for: one, unless it is a wildcard. A wildcard leaves out teams.
func (r *Robots) Find(name robocode.Name) ([]string, error) {
	if _, isSample := findSample(name.String()); isSample {
		return []string{name.String()}, nil
	}
	var fitting, otherVersions []knownRobot
	for _, robot := range r.known {
		isOfClass := robot.Class == name.Class || IsWildcard(name) && !robot.isTeam && matches(name.Class, robot.Class)
		if isOfClass && (name.Version == "" || matches(name.Version, robot.Version)) {
			fitting = append(fitting, robot)
		} else if isOfClass {
			otherVersions = append(otherVersions, robot)
		}
	}
	// Of each class the first is taken. As in Robocode, a star asks for the one that is not in a jar.
	isAsAsked := func(robot knownRobot) int { return oneIf(robot.InDevelopment == name.InDevelopment) }
	slices.SortStableFunc(fitting, func(a, b knownRobot) int {
		return cmp.Or(
			strings.Compare(a.Class, b.Class),
			isAsAsked(b)-isAsAsked(a),
			robocode.CompareVersions(b.Version, a.Version),
		)
	})
	var arguments []string
	for _, robot := range slices.CompactFunc(fitting, func(a, b knownRobot) bool { return a.Class == b.Class }) {
		arguments = append(arguments, robot.argument)
	}
	if len(arguments) > 0 {
		return arguments, nil
	}
	// A class with neither source nor properties beside it is not listed.
	for _, folder := range r.folders {
		if name.Version == "" && robocode.HasLoose(os.DirFS(folder), name.Class) {
			return []string{folder + "#" + name.Class + looseMark}, nil
		}
	}
	return nil, r.notFound(name, otherVersions)
}

func matches(pattern, text string) bool {
	fits, _ := path.Match(pattern, text) // A malformed pattern fits only itself.
	return fits || pattern == text
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (r *Robots) notFound(name robocode.Name, otherVersions []knownRobot) error {
	if len(r.folders) == 0 {
		return fmt.Errorf("there is no folder in which to find %.100q: name one with --robots", name)
	}
	missing := fmt.Sprintf("there is no robot %.100q in %s", name, terminal.Printable(strings.Join(r.folders, " or ")))
	if len(otherVersions) > 0 {
		return fmt.Errorf("%s, though there is %q", missing, otherVersions[len(otherVersions)-1].Name)
	}
	const longestName = 200
	wanted := strings.ToLower(name.Class)
	for _, robot := range r.known {
		if len(wanted) < longestName && spelling.Distance(wanted, strings.ToLower(robot.Class)) <= 2 {
			return fmt.Errorf("%s; did you mean %q?", missing, robot.Class)
		}
	}
	return errors.New(missing)
}
