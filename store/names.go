package store

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/storable"
)

// maxNameLength is the most characters in a name: it has to fit on a scoreboard.
const maxNameLength = 40

// CleanName returns a name in its stored form, or a refusal.
func CleanName(name string) (string, error) {
	return cleanName(name, " -_.", "spaces, hyphens, underscores and dots")
}

// cleanTitle is CleanName for a person or an event, whose name is never part of an address.
func cleanTitle(name string) (string, error) {
	return cleanName(name, ` -_.,'’‘"“”:;!?()[]&+#/%*@–—·、。`, "spaces and ordinary punctuation")
}

func cleanName(name, marks, marksInWords string) (string, error) {
	if !utf8.ValidString(name) {
		return "", refusal.New(refusal.Invalid, "a name must be UTF-8 text")
	}
	name = norm.NFC.String(name)
	if length := utf8.RuneCountInString(name); length == 0 || length > maxNameLength {
		return "", refusal.Newf(refusal.Invalid, "a name must have 1 to %d characters, and this one has %d", maxNameLength, length)
	}
	for i, r := range name {
		invisible := unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		switch {
		case !invisible && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		case i == 0:
			return "", refusal.Newf(refusal.Invalid, "a name must start with a letter or a digit, not %q", string(r))
		case invisible || !unicode.IsMark(r) && !strings.ContainsRune(marks, r):
			return "", refusal.Newf(refusal.Invalid, "a name may have letters, digits, %s, but not %q", marksInWords, string(r))
		}
	}
	if strings.HasSuffix(name, " ") || strings.Contains(name, "  ") {
		return "", refusal.New(refusal.Invalid, "a name cannot end with a space, or have two in a row")
	}
	return name, nil
}

// nameKey is equal for names that people would mistake for each other, such as Bot and bot.
func nameKey(name string) string {
	return cases.Fold().String(norm.NFKC.String(storable.Text(name)))
}

// likeName is a pattern for the name keys that contain a text.
func likeName(text string) string {
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(nameKey(text)) + "%"
}
