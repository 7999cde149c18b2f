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
)

// Project is an upload with the accidents of saving and zipping taken out.
// Its paths are relative and clean, and use forward slashes.
type Project struct {
	Language Language
	// Entry is the key in Sources where the bot starts. It is empty for C, C++ and Go, whose files
	// are all compiled together.
	Entry string
	// Sources holds the language's own files, as Text gives them; or, for Wasm, the module.
	Sources map[string][]byte
	// Data holds every other file, byte for byte.
	Data map[string][]byte
}

// Read unpacks and tidies an upload, or tells its author why it is not a bot.
func Read(upload Upload) (*Project, *Diagnostic) {
	files, problem := list(upload)
	if problem != nil {
		return nil, problem
	}
	language, problem := chooseLanguage(upload.name(), namesOf(files))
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
	for _, f := range files {
		if problem := project.add(f); problem != nil {
			return nil, problem
		}
	}
	if project.Entry, problem = chooseEntry(language, project.Sources); problem != nil {
		return nil, problem
	}
	for name, text := range project.Sources {
		if (name == project.Entry || len(project.Sources) == 1) && len(bytes.TrimSpace(text)) == 0 {
			return nil, refuse(name, "the file is empty")
		}
	}
	return project, nil
}

func (p *Project) add(f file) *Diagnostic {
	content, problem := f.read()
	switch {
	case problem != nil:
		return problem
	case slices.Contains(editorSettings, f.name):
	case !p.Language.owns(f.name):
		p.Data[f.name] = content
	case p.Language == Wasm:
		p.Sources[f.name] = content
	default:
		p.Sources[f.name] = Text(content)
		return checkText(f.name, p.Sources[f.name])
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
	}
	return []file{{name, uint64(len(upload.Content)), func() ([]byte, *Diagnostic) { return upload.Content, nil }}}, nil
}

// name drops the folders that some browsers send, and the .txt that Notepad adds unasked.
func (u Upload) name() string {
	name := strings.TrimSpace(path.Base(cleanName(u.FileName)))
	if inner := name[:len(name)-len(path.Ext(name))]; extension(name) == ".txt" && LanguageOf(inner) != "" {
		return inner
	}
	return name
}

func refuse(file, format string, args ...any) *Diagnostic {
	return &Diagnostic{File: file, Severity: Error, Message: fmt.Sprintf(format, args...)}
}
