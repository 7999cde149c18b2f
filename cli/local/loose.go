package local

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

// MeansLoose reports whether an argument chooses a robot or a team that lies in its package's folder, and not its jar.
func MeansLoose(argument string) bool {
	top, robot := SplitArgument(argument)
	if robot == "" {
		return false
	}
	folder := os.DirFS(top)
	name := robocode.ParseName(robot)
	liesLoose := hasFile(folder, teamPath(name.Class)) || robocode.HasLoose(folder, name.Class)
	return liesLoose && (strings.HasSuffix(argument, looseMark) || !hasJarOf(folder, name))
}

func hasJarOf(folder fs.FS, robot robocode.Name) bool {
	entries, _ := fs.ReadDir(folder, ".") // Packing the folder reports a failure.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		jar, isOfClass := robocode.NameOfJar(entry.Name(), robot.Class)
		return isOfClass && (robot.Version == "" || robot.Version == jar.Version)
	})
}

func hasFile(folder fs.FS, name string) bool {
	_, err := fs.Stat(folder, name)
	return err == nil
}

func classPath(class string) string { return strings.ReplaceAll(class, ".", "/") }

func teamPath(class string) string { return classPath(class) + ".team" }

// openLoose packs a robot or a team that lies loose in a folder, without the other bots there.
// Those would be sent with it, count in its code size, and stop it if they are damaged or large.
func openLoose(folder, robot string, robotFolders []fs.FS) (source.Upload, error) {
	// A root keeps a link in someone else's robot from packing a file of this machine.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return source.Upload{}, err
	}
	defer root.Close()
	files := root.FS()
	class := robocode.ParseName(robot).Class
	if hasFile(files, teamPath(class)) {
		upload, err := robocode.PackTeam(files, teamPath(class), class, robotFolders...)
		return upload.WithRobot(robot), err
	}
	own, err := newRobotFiles(files, class)
	if err != nil {
		return source.Upload{}, err
	}
	return source.OpenIn(own, ".", robot)
}

func newRobotFiles(files fs.FS, class string) (robotFiles, error) {
	named, err := robocode.Alone(files, ".", class)
	if err != nil {
		return robotFiles{}, err
	}
	// A project keeps its resources apart from its packages, so there they may lie anywhere.
	home := "."
	if robocode.HasLoose(files, class) {
		home = path.Dir(classPath(class))
	}
	return robotFiles{files, named, home}, nil
}

// robotFiles lists the files that a robot names, its resources, and libraries.
type robotFiles struct {
	fs.FS
	named fs.FS
	// home is the folder that holds the robot's resources.
	home string
}

func (f robotFiles) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (f robotFiles) ReadDir(folder string) ([]fs.DirEntry, error) {
	named, err := fs.ReadDir(f.named, folder)
	if err != nil {
		return nil, err
	}
	isNamed := map[string]bool{}
	for _, entry := range named {
		isNamed[entry.Name()] = true
	}
	entries, err := fs.ReadDir(f.FS, folder)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(folder, entry.Name())
		return !isNamed[entry.Name()] && !f.isResource(name) && !f.isLibrary(name)
	}), err
}

// isResource reports whether a file lies at the top or in the robot's home, and is no part of another bot.
func (f robotFiles) isResource(name string) bool {
	inHome := f.home == "." || strings.HasPrefix(name, f.home+"/")
	if !inHome && path.Dir(name) != "." {
		return false
	}
	isCode := source.LanguageOf(name) != "" || isTeamFile(name)
	isBotArchive := source.ArchiveEnding(name) != "" && path.Dir(name) == "."
	if isCode || isBotArchive || strings.Contains(name, ".data/") {
		return false
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	return !hasFile(f.FS, stem+".java") && !hasFile(f.FS, stem+".class")
}

// isLibrary reports whether a file is a jar that can be read, and that describes no robot.
func (f robotFiles) isLibrary(name string) bool {
	info, err := fs.Stat(f.FS, name)
	if !isJar(name) || err != nil || !info.Mode().IsRegular() || strings.Contains(name, ".data/") {
		return false
	}
	file, err := f.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	content, canSeek := file.(io.ReaderAt)
	if !canSeek {
		return false
	}
	jar, err := zip.NewReader(content, info.Size())
	return err == nil && isLibraryJar(jar)
}

func isLibraryJar(jar *zip.Reader) bool { return !slices.ContainsFunc(jar.File, describesRobot) }

func describesRobot(file *zip.File) bool {
	if path.Ext(file.Name) != ".properties" {
		return isTeamFile(file.Name)
	}
	opened, err := file.Open()
	if err != nil {
		return false
	}
	defer opened.Close()
	text, _ := io.ReadAll(io.LimitReader(opened, robocode.MaxFileBytes)) // What could be read will do.
	return strings.Contains(string(text), "robot.classname")
}
