package robocode

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
)

// PackTeam makes one upload of a .team file and its robots, and no others. It looks for each in the team's folder and
// those above it, and then in the other folders: first as classes or source, and then as a jar.
// The class is the team's name with its package. If that is not known, give "", and it is taken from the leader's.
func PackTeam(folder fs.FS, teamPath, class string, others ...fs.FS) (source.Upload, error) {
	content, err := readUpTo(folder, teamPath, MaxFileBytes)
	if err != nil {
		return source.Upload{}, err
	}
	team, _ := ReadAbout(path.Base(teamPath), content)
	err = team.CheckMembers()
	if err != nil {
		return source.Upload{}, err
	}
	var roots []fs.FS
	for above := teamPath; above != "."; {
		above = path.Dir(above)
		root, err := fs.Sub(folder, above)
		if err != nil {
			return source.Upload{}, err
		}
		roots = append(roots, root)
	}
	files := packer{files: map[string][]byte{}}
	for _, member := range team.Members {
		err := files.addRobot(slices.Concat(roots, others), member)
		if err != nil {
			return source.Upload{}, err
		}
	}
	class = cmp.Or(class, teamClass(team))
	files.files[strings.ReplaceAll(class, ".", "/")+".team"] = content
	// The name is that of the team's jar, by which TeamOf knows which of the upload's parts is meant.
	return files.zip(class + "_" + team.Version + ".zip")
}

// PackLoose makes an upload of a robot that lies in a folder as classes or source, even if a jar of it is there too.
func PackLoose(folder fs.FS, class string) (source.Upload, error) {
	files := packer{files: map[string][]byte{}}
	err := files.addLoose(folder, class)
	if err != nil {
		return source.Upload{}, err
	}
	upload, err := files.zip(class + ".zip")
	return upload.WithRobot(class), err
}

// HasLoose reports whether a folder has a class, or its source, at the path that its package gives.
func HasLoose(folder fs.FS, class string) bool {
	return slices.ContainsFunc([]string{".class", ".java"}, func(extension string) bool {
		_, err := fs.Stat(folder, strings.ReplaceAll(class, ".", "/")+extension)
		return err == nil
	})
}

// NameOfJar reads the name that Robocode gives to a jar, such as sample.Walls_1.0.jar, if it is one of this class.
func NameOfJar(fileName, class string) (Name, bool) {
	version, isOfClass := strings.CutPrefix(fileName, class+"_")
	version, isJar := strings.CutSuffix(version, ".jar")
	return Name{Class: class, Version: version}, isOfClass && isJar
}

// packer gathers an upload's files by their paths.
type packer struct {
	files map[string][]byte
	bytes int
}

func (p *packer) addRobot(roots []fs.FS, robot Name) error {
	for _, root := range roots {
		if HasLoose(root, robot.Class) {
			return p.addAlone(root, robot.Class)
		}
		jar := jarOf(root, robot)
		if jar != "" {
			return p.add(root, jar)
		}
	}
	// A package's folder may have been given without the one above it.
	if HasLoose(roots[0], lastPart(robot.Class)) {
		return p.addAlone(roots[0], lastPart(robot.Class))
	}
	return fmt.Errorf("the team needs the robot %s, and neither its classes, its source nor its jar is there", robot)
}

func (p *packer) addAlone(folder fs.FS, class string) error {
	own, err := Alone(folder, ".", class)
	if err != nil {
		return err
	}
	return p.addLoose(own, class)
}

// jarOf takes the newest version, unless the name has one. It gives "" if there is no such jar.
func jarOf(folder fs.FS, robot Name) (jar string) {
	entries, _ := fs.ReadDir(folder, ".") // A folder that cannot be listed has none.
	newest := ""
	for _, entry := range entries {
		found, isOfClass := NameOfJar(entry.Name(), robot.Class)
		isWanted := isOfClass && (robot.Version == "" || robot.Version == found.Version)
		if isWanted && CompareVersions(found.Version, newest) >= 0 {
			jar = entry.Name()
			newest = found.Version
		}
	}
	return jar
}

// addLoose takes the code of every package, since a robot may use any, and the other files of the robot's own.
func (p *packer) addLoose(folder fs.FS, class string) error {
	classPath := strings.ReplaceAll(class, ".", "/")
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		isOwn := strings.HasPrefix(name+"/", classPath+".data/") || name == classPath+".properties"
		if entry.IsDir() && !isOwn && (strings.Contains(entry.Name(), ".") || source.IsClutter(entry.Name())) {
			return fs.SkipDir // No package has such a name.
		}
		extension := path.Ext(name)
		isResource := strings.HasPrefix(name, path.Dir(classPath)+"/") && extension != ".team" && extension != ".jar"
		isNeeded := isOwn || isResource || extension == ".class" || extension == ".java"
		if !isNeeded || !entry.Type().IsRegular() || source.IsClutter(entry.Name()) {
			return nil
		}
		return p.add(folder, name)
	})
}

func (p *packer) add(folder fs.FS, name string) error {
	if p.files[name] != nil {
		return nil
	}
	if len(p.files) == source.MaxJavaFiles {
		return fmt.Errorf("the folder holds more than the limit of %d files", source.MaxJavaFiles)
	}
	content, err := readUpTo(folder, name, source.MaxUnpackedBytes)
	p.files[name] = content
	p.bytes += len(content)
	if p.bytes > source.MaxUnpackedBytes {
		return fmt.Errorf("with %q, the files are over the limit of %d MiB", name, source.MaxUnpackedBytes>>20)
	}
	return err
}

// zip always gives the same bytes for the same files.
func (p *packer) zip(name string) (source.Upload, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		entry, err := archive.Create(file)
		if err == nil {
			_, err = entry.Write(p.files[file])
		}
		if err != nil {
			return source.Upload{}, err
		}
	}
	err := archive.Close()
	return source.Upload{FileName: name, Content: packed.Bytes()}, err
}

func readUpTo(folder fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%q is not an ordinary file", path.Base(name))
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("%q is over the limit of %d MiB", path.Base(name), limit>>20)
	}
	return content, err
}
