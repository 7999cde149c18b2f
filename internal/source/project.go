package source

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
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
	// Name and Robot are for Java: the upload's own name, and the robot that was chosen, if any.
	Name, Robot string
	// Warnings tell of source that could not be read exactly.
	Warnings []Diagnostic
}

// Read unpacks and tidies an upload, or tells its author why it is not a bot.
func Read(upload Upload) (*Project, *Diagnostic) {
	files, problem := list(upload)
	if problem != nil {
		return nil, problem
	}
	language, problem := chooseLanguage(upload, namesOf(files))
	if problem != nil {
		return nil, problem
	}
	room := uint64(MaxUnpackedBytes)
	for _, f := range files {
		if f.size > room {
			return nil, refuse(f.name, "unpacked, the bot's files are over the limit of %d MiB", MaxUnpackedBytes>>20)
		}
		room -= f.size
	}
	project := &Project{Language: language, Sources: map[string][]byte{}, Data: map[string][]byte{}}
	if language == Java {
		project.Name = upload.name()
		_, project.Robot = SplitRobot(upload.FileName)
	}
	for _, f := range files {
		if problem := project.add(f); problem != nil {
			return nil, problem
		}
	}
	project.Entry, problem = chooseEntry(language, project.Sources)
	if problem != nil {
		return nil, problem
	}
	for name, text := range project.Sources {
		if (name == project.Entry || len(project.Sources) == 1) && len(bytes.TrimSpace(text)) == 0 {
			return nil, refuse(name, "the file is empty")
		}
	}
	return project, nil
}

// IsJar says whether the project was sent as a jar, whose classes count for more than any source beside them.
func (p *Project) IsJar() bool { return extension(p.Name) == ".jar" }

// IsText says whether one of the Sources is text.
func (p *Project) IsText(name string) bool {
	return p.Language != Wasm && (p.Language != Java || extension(name) == ".java")
}

func (p *Project) add(f file) *Diagnostic {
	content, problem := f.read()
	switch {
	case problem != nil:
		return problem
	case slices.Contains(editorSettings, f.name):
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

func list(upload Upload) ([]file, *Diagnostic) {
	name := upload.name()
	if problem := checkName("", name); problem != nil {
		return nil, problem
	}
	switch {
	case len(upload.Content) == 0:
		return nil, refuse(name, "the file is empty")
	case len(upload.Content) > MaxUploadBytes:
		return nil, refuse(name, "the file is over the limit of %d MiB", MaxUploadBytes>>20)
	case extension(name) == ".zip":
		return listZip(name, upload.Content)
	case extension(name) == ".jar":
		return listJar(name, upload.Content)
	}
	return []file{{name, uint64(len(upload.Content)), func() ([]byte, *Diagnostic) { return upload.Content, nil }}}, nil
}

// name drops a choice of robot, the folders that some browsers send, and the .txt that Notepad adds unasked.
func (u Upload) name() string {
	name, _ := SplitRobot(u.FileName)
	name = strings.TrimSpace(path.Base(cleanName(name)))
	if inner := name[:len(name)-len(path.Ext(name))]; extension(name) == ".txt" && LanguageOf(inner) != "" {
		return inner
	}
	return name
}

func refuse(file, format string, args ...any) *Diagnostic {
	return &Diagnostic{File: file, Severity: Error, Message: fmt.Sprintf(format, args...)}
}
