package jail

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// realPaths returns the absolute paths, without links, of those that exist.
func realPaths(paths []string) []string {
	var found []string
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err == nil {
			found = append(found, path)
		}
	}
	return found
}

// beneath returns a path relative to a folder, and whether it is inside the folder or is the folder itself.
func beneath(folder, path string) (string, bool) {
	way, err := filepath.Rel(folder, path)
	return way, err == nil && filepath.IsLocal(way)
}

// allBut lists paths that together cover all of root but the hidden ones. Landlock can only allow
// whole trees, so each folder on the way to a hidden path is replaced by its entries.
func allBut(root string, hidden []string) []string {
	var names []string
	for _, path := range hidden {
		way, inside := beneath(root, path)
		if inside && way == "." {
			return nil
		}
		if inside {
			first, _, _ := strings.Cut(way, "/")
			names = append(names, first)
		}
	}
	if len(names) == 0 {
		return []string{root}
	}
	// A folder that may be entered but not listed, as /home can be, still has the names found above.
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	slices.Sort(names)
	var allowed []string
	for _, name := range slices.Compact(names) {
		allowed = append(allowed, allBut(filepath.Join(root, name), hidden)...)
	}
	return allowed
}

// mount shows the folder root of a device's file system at point.
type mount struct{ device, root, point string }

var mountEscapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)

// parseMounts reads the text of /proc/self/mountinfo.
func parseMounts(text string) []mount {
	var mounts []mount
	for line := range strings.Lines(text) {
		fields := strings.Split(line, " ")
		if len(fields) > 4 {
			root := mountEscapes.Replace(fields[3])
			point := mountEscapes.Replace(fields[4])
			mounts = append(mounts, mount{device: fields[2], root: root, point: point})
		}
	}
	return mounts
}

// withAliases adds the other paths at which the same files are mounted, as happens in containers and under WSL.
func withAliases(paths []string, mounts []mount) []string {
	all := slices.Clone(paths)
	for _, path := range paths {
		// A later mount covers an earlier one.
		var device, onDevice, deepest string
		for _, m := range mounts {
			way, inside := beneath(m.point, path)
			if inside && len(m.point) >= len(deepest) {
				device = m.device
				onDevice = filepath.Join(m.root, way)
				deepest = m.point
			}
		}
		for _, m := range mounts {
			way, inside := beneath(m.root, onDevice)
			alias := filepath.Join(m.point, way)
			if m.device == device && inside && !slices.Contains(all, alias) {
				all = append(all, alias)
			}
		}
	}
	return all
}
