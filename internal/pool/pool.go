// Package pool lists the bots in a folder of many: files, archives, projects, Robocode's robots, and folders of those.
// It goes by names and text, and parses no class, so it is safe for a gateway to use on anyone's files.
package pool

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

const (
	// MaxBots is above the number in the RoboRumble.
	MaxBots = 2000
	// maxFiles and maxDepth end the search of a folder that was named by mistake, such as a home folder.
	maxFiles, maxDepth = 200_000, 20
)

// Bot is one of a folder's bots. It has not been built, so it may still prove to be broken.
type Bot struct {
	// Name is a robot's class, or else the name of the file or folder. Two bots may share one.
	Name string
	// Path is its file or folder within the pool, with forward slashes. A loose Java robot's may be ".".
	Path string
	// Robot is the class, with dots, if Path is Java and may hold several robots.
	Robot string
	// Team marks one of Robocode's teams: a .team file, or a jar that is named after one.
	Team bool
	// Problem says why it cannot be read, if that is already known.
	Problem string
}

// Argument names the bot as a command line would, if the pool is the given folder. No two bots have the same one.
func (b Bot) Argument(folder string) string {
	argument := filepath.Join(folder, filepath.FromSlash(b.Path))
	if b.Robot != "" {
		argument += "#" + b.Robot
	}
	return argument
}

// Open reads the bot from its pool, as an upload.
func (b Bot) Open(folder fs.FS) (source.Upload, error) {
	if hasExtension(b.Path, ".team") {
		return robocode.PackTeam(folder, b.Path, "")
	}
	return source.OpenIn(folder, b.Path, b.Robot)
}

// OpenAlone is Open for a bot that is to be kept. A Java robot that shares a folder takes only its own files.
func (b Bot) OpenAlone(folder fs.FS) (source.Upload, error) {
	info, err := fs.Stat(folder, b.Path)
	if err != nil || !info.IsDir() || b.Robot == "" {
		return b.Open(folder)
	}
	own, err := robocode.Alone(folder, b.Path, b.Robot)
	if err != nil {
		return source.Upload{}, err
	}
	return b.Open(own)
}

// List returns a folder's bots in order of path. A bot that cannot be read is listed with its Problem,
// so the error is only for a folder that cannot be read at all, or is over a limit.
//
// A sub-folder is one bot if it looks like a project, or if just one of its files starts a bot.
// Otherwise it is searched in turn. Files that are not code, such as tables and replays, are left out.
func List(folder fs.FS) ([]Bot, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	s := search{folder: folder}
	top := s.among(".", entries)
	bots := slices.Concat(top.bots, top.doubtful, looseRobots(folder, top.javaFiles))
	if s.files > maxFiles {
		return nil, fmt.Errorf("it holds more than the limit of %d files", maxFiles)
	}
	if len(bots) > MaxBots {
		return nil, fmt.Errorf("it holds %d bots, over the limit of %d", len(bots), MaxBots)
	}
	slices.SortFunc(bots, func(a, b Bot) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Robot, b.Robot))
	})
	return slices.Compact(bots), nil
}

// search is one call of List.
type search struct {
	folder fs.FS
	files  int
}

// contents is what a folder holds, with its sub-folders.
type contents struct {
	bots []Bot
	// doubtful is code in which no bot seems to start. Beside one bot it is that bot's other files.
	// Among several it is listed, so that its build can say what is wrong.
	doubtful []Bot
	// javaFiles lie in no project. Which are robots can only be told once all are known.
	javaFiles []string
}

func (s *search) among(folder string, entries []fs.DirEntry) contents {
	var found contents
	for _, entry := range entries {
		s.files++
		if source.IsClutter(entry.Name()) || s.files > maxFiles {
			continue
		}
		name := path.Join(folder, entry.Name())
		switch {
		case s.isFolder(name, entry):
			inner := s.subFolder(name)
			found.bots = append(found.bots, inner.bots...)
			found.doubtful = append(found.doubtful, inner.doubtful...)
			found.javaFiles = append(found.javaFiles, inner.javaFiles...)
		case hasExtension(name, ".jar"):
			found.bots = append(found.bots, jarBots(s.folder, name)...)
		case hasExtension(name, ".team"):
			found.bots = append(found.bots, Bot{Name: stem(name), Path: name, Team: true})
		case standsAlone(name) || source.LanguageOf(name) == source.Wasm:
			found.bots = append(found.bots, Bot{Name: stem(name), Path: name})
		case isJavaFile(name):
			found.javaFiles = append(found.javaFiles, name)
		case source.LanguageOf(name) == "" || hasExtension(name, ".class"):
		case startsBot(s.folder, name):
			found.bots = append(found.bots, Bot{Name: stem(name), Path: name})
		default:
			found.doubtful = append(found.doubtful, Bot{Name: stem(name), Path: name})
		}
	}
	return found
}

// isFolder follows a link only at the top of the pool, since one further down could lead in a circle.
func (s *search) isFolder(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 || strings.Contains(name, "/") {
		return entry.IsDir()
	}
	info, err := fs.Stat(s.folder, name)
	return err == nil && info.IsDir()
}

func (s *search) subFolder(folder string) contents {
	whole := Bot{Name: strings.ToValidUTF8(path.Base(folder), "?"), Path: folder}
	entries, err := fs.ReadDir(s.folder, folder)
	if err == nil && strings.Count(folder, "/") >= maxDepth {
		err = fmt.Errorf("it lies more than %d folders deep", maxDepth)
	}
	if err != nil {
		whole.Problem = err.Error()
		return contents{bots: []Bot{whole}}
	}
	if slices.ContainsFunc(entries, isEntryFile) {
		return contents{bots: []Bot{whole}}
	}
	if slices.ContainsFunc(entries, marksProject) {
		return contents{bots: s.projectBots(whole)}
	}
	if slices.ContainsFunc(entries, marksToolFolder) {
		return contents{}
	}
	found := s.among(folder, entries)
	switch {
	case found.isOneBot(folder):
		return contents{bots: []Bot{whole}}
	case len(found.bots) == 0 && len(found.doubtful) > 0 && len(found.javaFiles) == 0:
		return contents{doubtful: []Bot{whole}}
	}
	return found
}

// isOneBot reports whether a folder is the source of a single bot.
func (c contents) isOneBot(folder string) bool {
	// A bot's tests and examples may well define others.
	bots := slices.DeleteFunc(slices.Clone(c.bots), func(bot Bot) bool {
		inner := strings.TrimPrefix(bot.Path, folder+"/")
		return !standsAlone(inner) && (source.IsAside(inner) || source.IsAside(inner+"/"))
	})
	if len(bots) != 1 {
		return false
	}
	only := bots[0]
	if only.Team || only.Robot != "" || standsAlone(only.Path) {
		return false
	}
	isOwnFile := path.Dir(only.Path) == folder && source.LanguageOf(only.Path) != ""
	return isOwnFile || len(c.doubtful)+len(c.javaFiles) == 0
}

// projectBots gives a Java project of several robots an entry for each.
func (s *search) projectBots(whole Bot) []Bot {
	var javaFiles []string
	// If part of the project cannot be read, its build says so.
	_ = fs.WalkDir(s.folder, whole.Path, func(name string, entry fs.DirEntry, err error) error {
		s.files++
		switch {
		case err != nil:
			return err
		case s.files > maxFiles:
			return fs.SkipAll
		case entry.IsDir() && (source.IsClutter(entry.Name()) || strings.HasSuffix(name, "/src/test")):
			return fs.SkipDir
		case isJavaFile(name):
			javaFiles = append(javaFiles, name)
		}
		return nil
	})
	var bots []Bot
	for _, robot := range robotsIn(s.folder, javaFiles) {
		bots = append(bots, Bot{Name: robot.name, Path: whole.Path, Robot: robot.name})
	}
	slices.SortFunc(bots, func(a, b Bot) int { return strings.Compare(a.Robot, b.Robot) })
	bots = slices.Compact(bots)
	if len(bots) < 2 {
		return []Bot{whole}
	}
	return bots
}
