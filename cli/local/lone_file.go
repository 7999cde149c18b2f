package local

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

var unresolvedName = lazy.Regexp(`^(?:The import )?([\pL\pN_$.]+) cannot be resolved`)

// aboutLoneFile gives advice if a Java file was given alone, and an error is about something that lies near it.
func (b *Bot) aboutLoneFile(d source.Diagnostic) string {
	unresolved := unresolvedName().FindStringSubmatch(d.Message)
	if unresolved == nil || filepath.Ext(b.Argument) != ".java" {
		return ""
	}
	folder := filepath.Dir(b.Argument)
	top := folder
	robot := BotName(b.Argument)
	inPackage := robocode.PackageOf(robocode.WithoutComments(b.Upload.Content))
	if inPackage != "" {
		robot = inPackage + "." + robot
		top = abovePackage(folder, inPackage)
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
