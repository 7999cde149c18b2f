package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
)

// SplitPath takes the choice of robot off PATH#package.Class. A file that has that very name keeps it.
func SplitPath(argument string) (path, robot string) {
	at := strings.LastIndexByte(argument, '#')
	if at <= 0 || !robotName().MatchString(argument[at+1:]) {
		return argument, ""
	}
	_, err := os.Lstat(argument)
	if err == nil {
		return argument, ""
	}
	return argument[:at], argument[at+1:]
}

// robotJar matches the name that Robocode gives to a robot's jar, such as sample.Walls_1.0.jar.
var robotJar = lazy.Regexp(`^[\pL\pN_$]+(\.[\pL\pN_$]+)+_.+\.jar$`)

// jarOf finds a robot's jar in a folder such as Robocode's robots. It gives "" if there is none.
func jarOf(folder, robot string) (string, error) {
	class, version, _ := strings.Cut(robot, " ")
	entries, _ := os.ReadDir(folder) // Packing the folder reports a failure.
	var names, versions []string
	for _, entry := range entries {
		rest, isOfClass := strings.CutPrefix(entry.Name(), class+"_")
		found, isJar := strings.CutSuffix(rest, ".jar")
		if isOfClass && isJar && (version == "" || version == found) {
			names = append(names, entry.Name())
			versions = append(versions, fmt.Sprintf("%q", class+" "+found))
		}
	}
	switch len(names) {
	case 0:
		return "", nil
	case 1:
		return filepath.Join(folder, names[0]), nil
	}
	return "", fmt.Errorf("the folder has several versions of it: choose %s", enumerate(versions, "or"))
}

// withoutRobotJars hides the other robots' jars at the top of a folder, which together may be over any limit.
type withoutRobotJars struct{ fs.FS }

func (f withoutRobotJars) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	return filter(
		entries,
		func(entry fs.DirEntry) bool { return name != "." || !robotJar().MatchString(entry.Name()) },
	), err
}

func (f withoutRobotJars) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }
