// Package starters holds the bot that an author begins from, the same one in each language.
package starters

import (
	"embed"

	"github.com/gunheat/gunheat/internal/source"
)

// They are in a folder of their own because Go refuses C files beside a package's.
//
//go:embed files
var files embed.FS

// Upload returns a language's starter. There is none for a ready module.
func Upload(language source.Language) (source.Upload, bool) {
	if language == source.Wasm || len(language.Extensions()) == 0 {
		return source.Upload{}, false
	}
	name := "bot" + language.Extensions()[0]
	if language == source.Java {
		// Java's own tools want a file to have its class's name.
		name = "Bot.java"
	}
	stored := "files/" + name
	if language == source.Go {
		// Under its own name it would be a command of this module.
		stored += ".txt"
	}
	content, err := files.ReadFile(stored)
	return source.Upload{FileName: name, Content: content}, err == nil
}
