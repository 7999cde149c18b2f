package npm

import (
	"path"
	"regexp"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
)

// importForms match more than is imported, since they do not know code from comments. They are apart because a
// pattern that begins with plain text is found many times faster.
var importForms = []func() *regexp.Regexp{
	lazy.Regexp("from\\s*[\"']([^\"'\\n]{1,200})[\"']"),
	lazy.Regexp("import\\s*(?:\\(\\s*)?[\"'`]([^\"'`\\n]{1,200})[\"'`]"),
	lazy.Regexp("require\\s*\\(\\s*[\"'`]([^\"'`\\n]{1,200})[\"'`]"),
}

// placed is a file or a package's folder, with where it is installed and where it goes in the bot.
type placed struct{ origin, name string }

// holding gives the place of a file in this package's folder. Any other file stays where it is.
func (home placed) holding(origin string) placed {
	inner, inside := strings.CutPrefix(origin, home.origin+"/")
	if !inside {
		return placed{origin, origin}
	}
	return placed{origin, path.Join(home.name, inner)}
}

// collector lays the packages that a bot uses out afresh, with no links, so that each import leads where it did.
type collector struct {
	*Resolver
	// homes and kept give the origin of each package's folder and each file, by its name in the bot.
	homes, kept map[string]string
}

// Collect finds the files that an entry file may import, directly or not, and their packages' package.json files.
// It returns the place of each in the tree, by the name that it has in the bot.
func (r *Resolver) Collect(entry string) map[string]string {
	r.Prune(entry)
	type step struct{ file, home placed }
	c := collector{r, map[string]string{}, map[string]string{}}
	seen := map[string]bool{entry: true}
	for queue := []step{{placed{entry, entry}, placed{".", "."}}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		text := r.Text(from.file.origin)
		if !r.files.Spend(len(text)) {
			break
		}
		for _, wanted := range possibleImports(from.file.origin, text) {
			// The build reports an import that fails, if it is a real one.
			target, _ := r.Resolve(from.file.origin, wanted)
			home := from.home
			if target.Package != "" {
				home = c.place(target, from.home)
			}
			if target.File == "" {
				continue
			}
			if target.Guide != "" {
				c.keep(home.holding(target.Guide))
			}
			file := home.holding(target.File)
			if !seen[file.name] {
				seen[file.name] = true
				c.keep(file)
				queue = append(queue, step{file, home})
			}
		}
	}
	return c.kept
}

func possibleImports(file string, text []byte) []string {
	if path.Ext(file) == ".json" {
		return nil
	}
	var imports []string
	seen := map[string]bool{"gunheat": true}
	for _, form := range importForms {
		for _, match := range form().FindAllSubmatch(text, -1) {
			if wanted := string(match[1]); !seen[wanted] {
				seen[wanted] = true
				imports = append(imports, wanted)
			}
		}
	}
	return imports
}

// place gives a package a folder where its importer will find it: at the top, unless another version belongs there.
func (c collector) place(target Target, importer placed) placed {
	name := path.Join(Folder, target.Package)
	nearest := ""
	for folder := importer.name; nearest == ""; folder = path.Dir(folder) {
		if other := path.Join(folder, name); c.homes[other] != "" || folder == "." {
			nearest = other
		}
	}
	occupant := c.homes[nearest]
	if occupant == "" {
		occupant, _ = c.files.Folder(name)
	}
	if occupant != "" && occupant != target.Home {
		nearest = path.Join(importer.name, name)
	}
	c.homes[nearest] = target.Home
	c.keep(placed{path.Join(target.Home, ManifestFile), path.Join(nearest, ManifestFile)})
	return placed{target.Home, nearest}
}

func (c collector) keep(file placed) {
	if c.files.IsFile(file.origin) {
		c.kept[file.name] = file.origin
	}
}
