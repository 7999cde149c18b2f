package local

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

var (
	unresolvedName = regexp.MustCompile(`^(?:The import )?([\pL\pN_$.]+) cannot be resolved`)
	packageLine    = regexp.MustCompile(`\bpackage\s+([\pL\pN_$.]+)\s*;`)
)

// aboutLoneFile gives advice if a Java file was given alone, and an error is about something that lies near it.
func (b *Bot) aboutLoneFile(d source.Diagnostic) string {
	unresolved := unresolvedName.FindStringSubmatch(d.Message)
	if unresolved == nil || filepath.Ext(b.Argument) != ".java" {
		return ""
	}
	folder := filepath.Dir(b.Argument)
	top := folder
	robot := BotName(b.Argument)
	declared := packageLine.FindSubmatch(robocode.WithoutComments(b.Upload.Content))
	if declared != nil {
		robot = string(declared[1]) + "." + robot
		top = abovePackage(folder, string(declared[1]))
	}
	name := unresolved[1]
	isBeside := robocode.HasLoose(os.DirFS(folder), name)
	isInAPackage := robocode.HasLoose(os.DirFS(top), name) || hasFile(os.DirFS(top), classPath(name))
	if !isBeside && !isInAPackage {
		return ""
	}
	return "\nhelp: for the classes around this file to come along, give " + top + "#" + robot
}

// abovePackage gives the folder in which a package's folders begin, or the same one if it is not named after them.
func abovePackage(folder, packageName string) string {
	whole, _ := filepath.Abs(folder) // Without it, the folder stays.
	if !strings.HasSuffix(filepath.ToSlash(whole), "/"+classPath(packageName)) {
		return folder
	}
	return filepath.Join(folder, strings.Repeat("../", strings.Count(packageName, ".")+1))
}
