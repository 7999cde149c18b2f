package project

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// class is one of the project's class files.
type class struct {
	content []byte
	// file is nil if the content cannot be read, and then problem says why.
	file    *classfile.Class
	problem error
	folder  *Folder
	// path is where it lies in the folder, or else where its source does.
	path string
}

// classSet holds classes by name.
type classSet map[string]*class

// robotTypes are the classes and interfaces of Robocode's that make a class a robot.
var robotTypes = []string{
	"robocode/Robot",
	"robocode/AdvancedRobot",
	"robocode/TeamRobot",
	"robocode/RateControlRobot",
	"robocode/JuniorRobot",
	"robocode/robotinterfaces/IBasicRobot",
	"robocode/robotinterfaces/IAdvancedRobot",
	"robocode/robotinterfaces/IInteractiveRobot",
	"robocode/robotinterfaces/IJuniorRobot",
	"robocode/robotinterfaces/IPaintRobot",
	"robocode/robotinterfaces/ITeamRobot",
}

// IsProvided says whether a class, or a member, belongs to Java or to Robocode. Its name has dots.
func IsProvided(name string) bool {
	prefixes := []string{"java.", "javax.", "jdk.", "sun.", "com.sun.", "robocode.", "net.sf.robocode."}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func parseClass(content []byte, folder *Folder, filePath string) *class {
	file, err := classfile.Parse(content, nil)
	if err != nil {
		return &class{content: content, problem: err, folder: folder, path: filePath}
	}
	return &class{content: content, file: file, folder: folder, path: filePath}
}

// classesOf names each class by its content, so it does not matter which folder it is in.
// One that cannot be read is named by its place among the others.
func classesOf(folder *Folder) classSet {
	classes := classSet{}
	var damaged []*class
	var top root
	for _, name := range slices.Sorted(maps.Keys(folder.Files)) {
		if !hasExtension(name, ".class") || strings.HasPrefix(name, "META-INF/") {
			continue
		}
		c := parseClass(folder.Files[name], folder, name)
		if c.file == nil {
			damaged = append(damaged, c)
			continue
		}
		// A jar may hold a stray copy of a class. The one in the right place wins.
		if classes[c.file.Name] == nil || name == c.file.Name+".class" {
			classes[c.file.Name] = c
			top = rootOf(name, path.Dir(c.file.Name))
		}
	}
	for _, c := range damaged {
		name, _ := top.nameOf(strings.TrimSuffix(c.path, path.Ext(c.path)))
		if classes[name] == nil {
			classes[name] = c
		}
	}
	return classes
}

func (p *Project) compiledClasses() classSet {
	sourceOf := map[string]string{}
	for _, file := range p.Sources {
		for _, name := range file.Types {
			sourceOf[name] = file.Path
		}
	}
	classes := classSet{}
	for name, content := range p.Compiled {
		classes[name] = parseClass(content, &p.Folders[0], sourceOf[name])
	}
	return classes
}

// merged gives each name to the first set that has it.
func merged(sets ...classSet) classSet {
	all := classSet{}
	for _, set := range slices.Backward(sets) {
		maps.Copy(all, set)
	}
	return all
}

// ancestry says whether a class is a robot. If it cannot tell, it names a supertype that is missing.
func (s classSet) ancestry(name string) (isRobot bool, missing string) {
	seen := map[string]bool{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		switch c := s[next]; {
		case slices.Contains(robotTypes, next):
			return true, ""
		case seen[next] || next == "" || IsProvided(dotted(next)):
		case c == nil || c.file == nil:
			missing = next
		default:
			queue = append(queue, c.file.Super)
			queue = append(queue, c.file.Interfaces...)
		}
		seen[next] = true
	}
	return false, missing
}

// robotsAmong lists the classes of a set that could fight, in order.
func (s classSet) robotsAmong(set classSet) []string {
	var robots []string
	for _, name := range slices.Sorted(maps.Keys(set)) {
		file := set[name].file
		if file == nil || file.Nesting != nil || file.Flags.Has(classfile.Abstract|classfile.Interface) {
			continue
		}
		isRobot, _ := s.ancestry(name)
		if isRobot && !IsProvided(dotted(name)) {
			robots = append(robots, name)
		}
	}
	// Robocode loads only public classes, so another counts only if there is no public one.
	return keepIfAny(robots, func(name string) bool { return set[name].file.Flags.Has(classfile.Public) })
}

// whyNoRobot looks for the cause: a class that cannot be read, or a missing superclass.
func (s classSet) whyNoRobot() error {
	names := slices.Sorted(maps.Keys(s))
	for _, name := range names {
		if s[name].problem != nil {
			return fmt.Errorf("%s cannot be used: %w", s[name].path, s[name].problem)
		}
	}
	for _, name := range names {
		_, missing := s.ancestry(name)
		if missing != "" {
			return fmt.Errorf("%s needs the class %s, which is not among its files: add it, or its jar",
				dotted(name), dotted(missing))
		}
	}
	return errNoRobot
}
