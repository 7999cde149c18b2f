package store

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/storable"
)

// nameKey is equal for names that people would mistake for each other, such as Bot and bot.
func nameKey(name string) string {
	return cases.Fold().String(norm.NFKC.String(storable.Text(name)))
}

// likeName is a pattern for the name keys that contain a text.
func likeName(text string) string {
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(nameKey(text)) + "%"
}
