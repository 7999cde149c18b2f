package pool

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

var (
	classNameLine = lazy.Regexp(`(?m)^[ \t]*robot\.classname[ \t]*[=: \t][ \t]*([\pL_$][\pL\pN_$.]*)`)
	// publicClass gives the modifiers, the name and the rest of the heading of a file's first public class.
	publicClass = lazy.Regexp(
		`((?:(?:abstract|final|strictfp)\s+)*public\s+(?:(?:abstract|final|strictfp)\s+)*)` +
			`class\s+([\pL\pN_$]+)([^{]*)`,
	)
	superclass      = lazy.Regexp(`\bextends\s+(?:[\pL\pN_$]+\.)*([\pL\pN_$]+)`)
	robotInterface  = lazy.Regexp(`(?s)\bimplements\b.*\bI(Basic|Advanced|Team|Junior|Interactive|Paint)Robot\b`)
	robocodeClasses = []string{"Robot", "AdvancedRobot", "TeamRobot", "RateControlRobot", "JuniorRobot"}
)

// jarBots goes by the properties files that Robocode's packer writes, as Robocode does. A jar with none,
// or one that cannot be read, is one bot, and its build finds the robot or says what is wrong.
func jarBots(folder fs.FS, name string) []Bot {
	whole := Bot{Name: stem(name), Path: name}
	content, err := readFile(folder, name)
	if err != nil {
		whole.Problem = err.Error()
		return []Bot{whole}
	}
	jar, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil || len(jar.File) > source.MaxJavaFiles {
		return []Bot{whole}
	}
	var bots []Bot
	for _, file := range jar.File {
		class := strings.ReplaceAll(strings.TrimSuffix(file.Name, path.Ext(file.Name)), "/", ".")
		isTeam := hasExtension(file.Name, ".team")
		// The jar of a robot or a team often holds relatives, members or older versions too.
		isItsOwn := strings.HasPrefix(path.Base(name), class+"_")
		switch {
		case isTeam && isItsOwn:
			return []Bot{{Name: class, Path: name, Team: true}}
		case !hasExtension(file.Name, ".properties") || !hasClassBeside(jar, file.Name):
		case isItsOwn:
			return []Bot{{Name: class, Path: name}}
		default:
			bots = append(bots, Bot{Name: class, Path: name, Robot: class})
		}
	}
	slices.SortFunc(bots, func(a, b Bot) int { return strings.Compare(a.Robot, b.Robot) })
	bots = slices.Compact(bots)
	if len(bots) < 2 {
		return []Bot{whole}
	}
	return bots
}

func hasClassBeside(folder fs.FS, properties string) bool {
	_, err := fs.Stat(folder, strings.TrimSuffix(properties, path.Ext(properties))+".class")
	return err == nil
}

// javaClass is a class that a loose file declares or describes.
type javaClass struct {
	// name has its package, with dots, and super has none.
	name, super string
	file        string
	isAbstract  bool
}

func (c javaClass) simpleName() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

func readClass(folder fs.FS, file string) (class javaClass, found bool) {
	content, err := readFile(folder, file)
	if err != nil {
		// It may be a robot, and then its build reports the error.
		return javaClass{name: stem(file), super: "Robot", file: file}, hasExtension(file, ".java")
	}
	if hasExtension(file, ".properties") {
		described := classNameLine().FindSubmatch(source.Text(content))
		if described == nil || !hasClassBeside(folder, file) {
			return class, false
		}
		return javaClass{name: string(described[1]), super: "Robot", file: file}, true
	}
	text := robocode.WithoutComments(content)
	declared := publicClass().FindSubmatch(text)
	if declared == nil {
		return class, false
	}
	class = javaClass{name: string(declared[2]), super: superOf(declared[3]), file: file}
	class.isAbstract = bytes.Contains(declared[1], []byte("abstract"))
	inPackage := robocode.PackageOf(text)
	if inPackage != "" {
		class.name = inPackage + "." + class.name
	}
	return class, true
}

// superOf reads what follows a class's name. A class that implements a robot's interface counts as a Robot.
func superOf(heading []byte) string {
	if robotInterface().Match(heading) {
		return "Robot"
	}
	extended := superclass().FindSubmatch(heading)
	if extended == nil {
		return ""
	}
	return string(extended[1])
}

// robotsIn returns the classes that are one of Robocode's robots, directly or through others among the files.
func robotsIn(folder fs.FS, files []string) []javaClass {
	subclasses := map[string][]javaClass{}
	for _, file := range files {
		class, found := readClass(folder, file)
		if found {
			subclasses[class.super] = append(subclasses[class.super], class)
		}
	}
	var robots []javaClass
	for supers := slices.Clone(robocodeClasses); len(supers) > 0; supers = supers[1:] {
		for _, class := range subclasses[supers[0]] {
			supers = append(supers, class.simpleName())
			if !class.isAbstract {
				robots = append(robots, class)
			}
		}
		delete(subclasses, supers[0])
	}
	return robots
}

// looseRobots lists the robots that lie in no project, as they do in Robocode's own folder of robots.
func looseRobots(folder fs.FS, files []string) []Bot {
	robots := robotsIn(folder, files)
	if len(robots) == 0 {
		return withoutRobots(files)
	}
	// A source file at the top is built by itself, unless it may need the others there.
	isAtTop := func(file string) bool { return path.Dir(file) == "." && hasExtension(file, ".java") }
	topHasHelpers := slices.ContainsFunc(files, func(file string) bool {
		return isAtTop(file) && !slices.ContainsFunc(robots, func(robot javaClass) bool {
			return robot.file == file && slices.Contains(robocodeClasses, robot.super)
		})
	})
	var bots []Bot
	seen := map[Bot]bool{}
	for _, robot := range robots {
		bot := Bot{Name: robot.name, Path: path.Dir(robot.file), Robot: robot.name}
		packagePath := path.Dir(strings.ReplaceAll(robot.name, ".", "/"))
		above, inItsPackage := strings.CutSuffix("/"+bot.Path, "/"+packagePath)
		if inItsPackage {
			// It may use the packages beside its own.
			bot.Path = path.Join(".", above)
		} else if isAtTop(robot.file) && !topHasHelpers {
			bot.Path = robot.file
			bot.Robot = ""
		}
		if !seen[bot] {
			seen[bot] = true
			bots = append(bots, bot)
		}
	}
	return bots
}

// withoutRobots lists the places of Java source in which no robot was found, so that their builds can say why.
func withoutRobots(files []string) []Bot {
	var bots []Bot
	for _, file := range files {
		top, _, _ := strings.Cut(file, "/")
		if hasExtension(file, ".java") {
			bots = append(bots, Bot{Name: stem(top), Path: top})
		}
	}
	return slices.Compact(bots)
}
