package room

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 60

// CleanText makes one line of a user's text, with spaces for its control characters.
func CleanText(what, text string, maxLength int) (string, error) {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text))
	length := utf8.RuneCountInString(text)
	if length == 0 || length > maxLength {
		return "", fmt.Errorf("%s must have 1 to %d characters, and this has %d", what, maxLength, length)
	}
	return text, nil
}
