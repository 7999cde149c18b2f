// Package storable turns any string into text that both databases can hold.
package storable

import "strings"

// Text replaces what Postgres refuses in text, which is NUL and bytes that are not UTF-8, with U+FFFD.
func Text(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
