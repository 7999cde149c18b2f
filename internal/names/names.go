// Package names holds the rules for the names of users, bots and tournaments. The server enforces
// them, and the command line checks them before it uploads anything.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/refusal"
)

// MaxLength is the most characters in a name: it has to fit on a scoreboard.
const MaxLength = 40

// Clean returns a name in its stored form, or a refusal.
func Clean(name string) (string, error) {
	return clean(name, " -_.", "spaces, hyphens, underscores and dots")
}

// CleanTitle is Clean for a person or an event, whose name is never part of an address.
func CleanTitle(name string) (string, error) {
	return clean(name, ` -_.,'’‘"“”:;!?()[]&+#/%*@–—·、。`, "spaces and ordinary punctuation")
}

func clean(name, marks, marksInWords string) (string, error) {
	if !utf8.ValidString(name) {
		return "", refusal.New(refusal.Invalid, "a name must be UTF-8 text")
	}
	name = norm.NFC.String(name)
	if length := utf8.RuneCountInString(name); length == 0 || length > MaxLength {
		return "", refusal.Newf(
			refusal.Invalid,
			"a name must have 1 to %d characters, and this one has %d",
			MaxLength,
			length,
		)
	}
	for i, r := range name {
		invisible := unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		switch {
		case !invisible && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		case i == 0:
			return "", refusal.Newf(refusal.Invalid, "a name must start with a letter or a digit, not %q", string(r))
		case invisible || !unicode.IsMark(r) && !strings.ContainsRune(marks, r):
			return "", refusal.Newf(
				refusal.Invalid,
				"a name may have letters, digits, %s, but not %q",
				marksInWords,
				string(r),
			)
		}
	}
	if strings.HasSuffix(name, " ") || strings.Contains(name, "  ") {
		return "", refusal.New(refusal.Invalid, "a name cannot end with a space, or have two in a row")
	}
	return name, nil
}
