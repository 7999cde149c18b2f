package source

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/source/tree"
)

const (
	// MaxFiles bounds a bot's files, clutter aside.
	MaxFiles = 1000
	// MaxUnpackedBytes bounds a bot's files together. It is half the memory of a running bot.
	MaxUnpackedBytes = 16 << 20
	// maxPathBytes leaves room for a build folder in front, within what every system allows.
	maxPathBytes = 200
	// maxWarnings keeps a project of many such files from burying its errors.
	maxWarnings = 5
)

// Project is an upload that has been unpacked, with its text decoded and its clutter and wrapping folders removed.
// Its paths are relative and clean, and use forward slashes.
type Project struct {
	Language Language
	// Entry is the key in Sources where the bot starts. It is empty for C, C++, Go and Java, whose
	// files are all compiled together.
	Entry string
	// Sources holds the language's own files, as Text gives them; or, for Wasm, the module.
	// Java's classes and jars are here too, byte for byte.
	Sources map[string][]byte
	// Data holds every other file, byte for byte.
	Data map[string][]byte
	// Settings holds the project's files that steer its build, such as package.json, as Text gives them.
	Settings map[string][]byte
	// Name and Robot are for Java: the upload's own name, and the robot that was chosen, if any.
	Name, Robot string
	// Warnings tell of source that could not be read exactly.
	Warnings []Diagnostic
}

// Read unpacks and tidies an upload, or tells its author why it is not a bot.
func Read(upload Upload) (*Project, *Diagnostic) {
	listed, problem := list(upload)
	if problem != nil {
		return nil, problem
	}
	bot, problem := listed.selectBot(upload)
	if problem != nil {
		return nil, problem
	}
	if problem := checkLimits(upload.name(), bot.files); problem != nil {
		return nil, problem
	}
	project := &Project{Language: bot.language, Entry: bot.entry}
	project.Sources = map[string][]byte{}
	project.Data = map[string][]byte{}
	if bot.language == Java {
		project.Name = upload.name()
		_, project.Robot = SplitRobot(upload.FileName)
	}
	for _, f := range bot.files {
		if problem := project.add(f); problem != nil {
			return nil, problem
		}
	}
	for name, text := range project.Sources {
		if (name == project.Entry || len(project.Sources) == 1) && len(bytes.TrimSpace(text)) == 0 {
			return nil, refuse(name, "the file is empty")
		}
	}
	return project, nil
}

// Wrapper gives the path of the folders that hold all of an upload, which its project's paths leave out.
func Wrapper(upload Upload) string {
	listed, problem := list(upload)
	if problem != nil {
		return ""
	}
	return listed.wrapper
}

func checkLimits(uploadName string, files []file) *Diagnostic {
	names := namesOf(files)
	own := filter(names, func(name string) bool { return !IsLibrary(name) && !IsThirdParty(name) })
	limit := fileLimit(slices.ContainsFunc(own, isJavaFile))
	if len(own) > limit {
		return refuse(uploadName, "it holds %d files, over the limit of %d", len(own), limit)
	}
	borrowed := len(names) - len(own)
	if borrowed > max(MaxLibraryFiles, limit) {
		return refuse(uploadName, "its libraries have %d files, over the limit of %d", borrowed, MaxLibraryFiles)
	}
	room := uint64(MaxUnpackedBytes)
	for _, f := range files {
		if f.size > room {
			const format = "with %q, the folder's files are over the limit of %d MiB"
			return refuse(f.name, format, f.name, MaxUnpackedBytes>>20)
		}
		room -= f.size
	}
	return nil
}

// IsJar says whether the project was sent as a jar, whose classes count for more than any source beside them.
func (p *Project) IsJar() bool { return extension(p.Name) == ".jar" }

// IsText says whether one of the Sources is text.
func (p *Project) IsText(name string) bool {
	return p.Language != Wasm && (p.Language != Java || extension(name) == ".java")
}

func (p *Project) add(f file) *Diagnostic {
	if slices.Contains(editorSettings, f.name) && !steersImports(p.Language, f.name) {
		return nil
	}
	content, problem := f.read()
	switch {
	case problem != nil:
		return problem
	case steersImports(p.Language, f.name):
		if p.Settings == nil {
			p.Settings = map[string][]byte{}
		}
		p.Settings[f.name] = Text(content)
	case IsLibrary(f.name) && (p.Language.owns(f.name) || p.Language.family() == JavaScript):
		// The bot may never import it, and its author cannot mend it.
		p.Sources[f.name] = Text(content)
	case !p.Language.owns(f.name):
		p.Data[f.name] = content
	case !p.IsText(f.name):
		p.Sources[f.name] = content
	case p.IsJar():
		// It is there to be read, and a flaw in it must not stop the robot.
		p.Sources[f.name] = Text(content)
	default:
		text := Text(content)
		p.Sources[f.name] = text
		warning := warnOfLostCharacter(f.name, content, text)
		if warning != nil && len(p.Warnings) < maxWarnings {
			p.Warnings = append(p.Warnings, *warning)
		}
		return checkText(f.name, text)
	}
	return nil
}

func list(upload Upload) (*folder, *Diagnostic) {
	name := upload.name()
	if problem := checkName("", name); problem != nil {
		return nil, problem
	}
	switch {
	case len(upload.Content) == 0:
		return nil, refuse(name, "the file is empty")
	case len(upload.Content) > MaxUploadBytes:
		return nil, refuse(name, "the file is over the limit of %d MiB", MaxUploadBytes>>20)
	case ArchiveEnding(name) != "":
		return listArchive(name, upload.Content)
	case extension(name) == ".jar":
		files, problem := listJar(name, upload.Content)
		return &folder{files: files}, problem
	}
	whole := tree.New(tree.Memory(map[string][]byte{name: upload.Content}))
	return newFolder(whole, []file{fileAt(name, whole, name)}), nil
}

// name drops a choice of robot, the folders that some browsers send, and the .txt that Notepad adds unasked.
func (u Upload) name() string {
	name, _ := SplitRobot(u.FileName)
	name = strings.TrimSpace(path.Base(CleanName(name)))
	if inner := name[:len(name)-len(path.Ext(name))]; extension(name) == ".txt" && LanguageOf(inner) != "" {
		return inner
	}
	return name
}

func refuse(file, format string, args ...any) *Diagnostic {
	return &Diagnostic{File: file, Severity: Error, Message: fmt.Sprintf(format, args...)}
}
