package local

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

// withoutOtherBots narrows an archive, or a packed folder, to its chosen robot or team.
// One that is damaged or lacks that robot stays whole, so that its build can say what is wrong.
func withoutOtherBots(upload source.Upload) source.Upload {
	narrowed, found, err := narrow(upload)
	if err != nil || !found {
		return upload
	}
	return narrowed
}

// LacksChoice reports whether an archive, or a packed folder, has nothing of the robot that was chosen from it.
func LacksChoice(upload source.Upload) bool {
	_, found, err := narrow(upload)
	return err == nil && !found
}

// narrow keeps the files of an upload's chosen robot or team, and says whether it found that.
// An upload with no choice, or one that is no archive, stays as it is.
func narrow(upload source.Upload) (narrowed source.Upload, found bool, err error) {
	name, robot := source.SplitRobot(upload.FileName)
	if robot == "" || source.ArchiveEnding(name) == "" {
		return upload, true, nil
	}
	// This checks the limits, and makes a zip of a tar.
	upload, err = source.Trim(upload)
	if err != nil {
		return upload, false, err
	}
	archive, err := zip.NewReader(bytes.NewReader(upload.Content), int64(len(upload.Content)))
	if err != nil {
		return upload, false, err
	}
	top := source.Wrapper(upload)
	files, err := fs.Sub(archive, top)
	if err != nil {
		return upload, false, err
	}
	chosen := choice{files: files, kept: map[string]bool{}}
	team := robocode.ReadTeam(upload)
	if team != nil {
		err = chosen.addTeam(team)
	} else {
		err = chosen.addRobots(robocode.ParseName(robot).Class)
	}
	if err != nil {
		return upload, false, err
	}
	isKept := func(name string) bool { return chosen.kept[strings.TrimPrefix(name, top+"/")] }
	upload.Content, err = copyOf(archive, isKept)
	return upload, chosen.found, err
}

// choice gathers the files of one robot or team.
type choice struct {
	files fs.FS
	kept  map[string]bool
	// found is true once the robot's own code, or the team's file, is kept. Libraries and resources do not count.
	found bool
}

func (c *choice) addTeam(team *robocode.About) error {
	c.found = true
	if err := c.addRobots(team.Robots()...); err != nil {
		return err
	}
	return eachFile(c.files, func(name string) {
		if isTeamFile(name) && simpleName(describedAt(c.files, name).Class) == simpleName(team.Class) {
			c.kept[name] = true
		}
	})
}

// simpleName is a class's name without its package.
func simpleName(class string) string { return path.Base(classPath(class)) }

func (c *choice) addRobots(classes ...string) error {
	for _, class := range classes {
		if err := c.addLoose(class); err != nil {
			return err
		}
	}
	return eachFile(c.files, func(name string) {
		if isJar(name) && !strings.Contains(name, ".data/") {
			c.addJar(name, classes)
		}
	})
}

// addLoose takes a robot's source or classes, with its data and resources.
func (c *choice) addLoose(class string) error {
	own, err := newRobotFiles(c.files, class)
	if err != nil {
		return err
	}
	return eachFile(own, func(name string) {
		c.kept[name] = true
		if source.LanguageOf(name) == source.Java && !isJar(name) {
			c.found = true
		}
	})
}

// addJar takes a jar if it holds one of the robots, or is a library.
func (c *choice) addJar(name string, classes []string) {
	content, _ := fs.ReadFile(c.files, name) // What cannot be read is no jar either.
	jar, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return
	}
	isInJar := func(class string) bool { return robocode.HasLoose(jar, class) }
	if slices.ContainsFunc(classes, isInJar) {
		c.kept[name] = true
		c.found = true
	} else if isLibraryJar(jar) {
		c.kept[name] = true
	}
}

func eachFile(files fs.FS, visit func(name string)) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			visit(name)
		}
		return err
	})
}

func copyOf(archive *zip.Reader, isKept func(name string) bool) ([]byte, error) {
	var packed bytes.Buffer
	copied := zip.NewWriter(&packed)
	for _, file := range archive.File {
		if !isKept(file.Name) {
			continue
		}
		if err := copied.Copy(file); err != nil {
			return nil, err
		}
	}
	err := copied.Close()
	return packed.Bytes(), err
}
