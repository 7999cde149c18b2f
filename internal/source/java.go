package source

import (
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
)

// MaxJavaFiles takes the place of MaxFiles for a Java robot, which may bring a data file for each rival it has met.
const MaxJavaFiles = 10_000

// javaBuildFiles mark a Java project.
var javaBuildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts"}

// robotName matches a choice of robot: its class, and then maybe its version, as in "sample.Walls 1.0".
var robotName = lazy.Regexp(`^[\pL_$][\pL\pN_$]*(\.[\pL_$][\pL\pN_$]*)*( [\pL\pN_.+-]+)?$`)

// SplitRobot takes a choice of robot off a file's name, such as robots.zip#sample.Walls.
// Any other # is part of the name.
func SplitRobot(name string) (file, robot string) {
	at := strings.LastIndexByte(name, '#')
	if at < 0 || !robotName().MatchString(name[at+1:]) {
		return name, ""
	}
	if LanguageOf(name[:at]) != Java && ArchiveEnding(name[:at]) == "" {
		return name, ""
	}
	return name[:at], name[at+1:]
}

// WithRobot chooses one of an upload's robots. The choice travels in the name, so it is stored with the file.
func (u Upload) WithRobot(robot string) Upload {
	file, _ := SplitRobot(u.FileName)
	if _, kept := SplitRobot(file + "#" + robot); kept != "" {
		u.FileName = file + "#" + robot
	}
	return u
}

func fileLimit(hasJava bool) int {
	if hasJava {
		return MaxJavaFiles
	}
	return MaxFiles
}

func isJavaFile(name string) bool { return LanguageOf(name) == Java }

// isJava tells a Java robot that carries scripts or its own web pages from a port that carries its Java original.
func isJava(upload Upload, names []string) bool {
	if extension(upload.name()) == ".jar" {
		return true
	}
	java := filter(names, isJavaFile)
	if len(java) == 0 {
		return false
	}
	_, robot := SplitRobot(upload.FileName)
	hasBuildFile := slices.ContainsFunc(names, func(name string) bool { return slices.Contains(javaBuildFiles, name) })
	if robot != "" || hasBuildFile {
		return true
	}
	others := filter(names, func(name string) bool { return LanguageOf(name) != "" && !isJavaFile(name) })
	return len(others) == 0 || len(namedAsEntry(others)) == 0 && len(java) > len(others)
}
