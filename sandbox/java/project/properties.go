package project

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/gunheat/gunheat/internal/source"
)

// maxVersionBytes is far more than Robocode's packer allows.
const maxVersionBytes = 60

// versionIn reads a version from a robot's properties file. It is empty if there is none.
func versionIn(properties []byte, key string) string {
	versionLine := regexp.MustCompile(`(?m)^[ \t]*` + regexp.QuoteMeta(key) + `[ \t]*[=: \t](.*)$`)
	found := versionLine.FindSubmatch(source.Text(properties))
	if found == nil {
		return ""
	}
	// A backslash there protects a character such as a colon.
	version := strings.Map(func(r rune) rune {
		if r == '\\' || !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, string(found[1]))
	version = strings.TrimSpace(version)
	return strings.ToValidUTF8(version[:min(len(version), maxVersionBytes)], "")
}
