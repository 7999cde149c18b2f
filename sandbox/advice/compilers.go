package advice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/source"
)

// unknownNames match the compilers' errors about a name, and about the type that lacks it if they say.
var unknownNames = compileAll(
	// Go
	`\.(?P<name>\w+) undefined \(type (?P<type>\S+) has`,
	`^undefined: (?:gunheat\.)?(?P<name>\w+)`,
	`\.(?P<name>\w+) \(value of type func\(\)`,
	// clang
	`^no member named '(?P<name>\w+)' in '(?P<type>[^']+)'`,
	`(?:undeclared identifier|undeclared function|implicit declaration of function) '(?P<name>\w+)'`,
	// rustc
	"^no (?:method named|field) `(?P<name>\\w+)`[^`]*`(?P<type>[^`]+)`",
	"^cannot find (?:function|value) `(?P<name>\\w+)`",
	// ecj
	`^The method (?P<name>\w+)\(.*\) is undefined for the type (?P<type>\w+)`,
	`^The field (?P<type>\w+)\.(?P<name>\w+) is not visible`,
	`^(?P<name>\w+) cannot be resolved`,
)

var (
	// calledValue matches the errors for brackets after a field, and uncalled those for a getter with none.
	calledValue = regexp.MustCompile(`^called object type|cannot call (non-function )?\w+\.\w+`)
	uncalled    = regexp.MustCompile(`mismatched types.* func\(\)`)
	otherSDK    = regexp.MustCompile(`^cannot import "[^"]*((?i:robocode)|Gunheat|GunHeat|\./gunheat")`)
	lastName    = regexp.MustCompile(`(\w+)\W*$`)
)

func compileAll(patterns ...string) (compiled []func() *regexp.Regexp) {
	for _, pattern := range patterns {
		compiled = append(compiled, lazy.Regexp(pattern))
	}
	return compiled
}

func (c *Code) aboutCompilerError(d source.Diagnostic) string {
	if d.Severity != source.Error {
		return ""
	}
	words := c.wordsOn(d.File, d.Line)
	switch {
	case otherSDK.MatchString(d.Message):
		return "the bot API needs no installing: write " + fmt.Sprintf(javascriptImport, robotClass)
	case strings.HasPrefix(d.Message, `cannot import "`) && strings.Contains(d.Message, `fs/promises"`):
		return `for files, write import fs from "node:fs", and use calls such as fs.readFileSync`
	case c.language == source.JavaScript:
		return aboutJavaScriptSyntax(d.Message, words, d.Column)
	case calledValue.MatchString(d.Message):
		return c.aboutCalledValue(words)
	case uncalled.MatchString(d.Message):
		for _, w := range words {
			if classes[robotClass][key(w.name)].isValue && !w.isCalled() && c.isGoReceiver(w) {
				return "write " + w.written() + "()"
			}
		}
	case strings.Contains(d.Message, "expected `f64`, found integer"):
		return "the API's numbers are f64: write 100.0 for 100"
	}
	for _, unknownName := range unknownNames {
		pattern := unknownName()
		match := pattern.FindStringSubmatch(d.Message)
		if match == nil {
			continue
		}
		at := slices.IndexFunc(words, func(w word) bool { return w.name == match[pattern.SubexpIndex("name")] })
		if at < 0 {
			break
		}
		owner := ""
		if index := pattern.SubexpIndex("type"); index >= 0 {
			owner = match[index]
		}
		return c.aboutUnknownName(words[at], owner, d.Message)
	}
	return ""
}

var javaFileCalls = []string{"getDataFile", "getDataDirectory", "getDataQuotaAvailable"}

func (c *Code) aboutUnknownName(w word, owner, message string) string {
	class := c.classOf(w)
	if match := lastName.FindStringSubmatch(owner); match != nil && classes[match[1]] != nil {
		class = match[1]
	}
	isOwn := slices.Contains([]string{"", "this", "self"}, w.receiver()) || c.isGoReceiver(w)
	_, isKnown := classes[robotClass].known(w.name)
	switch {
	case c.language == source.Java && w.name == "Utils":
		return "write import robocode.util.Utils;"
	case c.language == source.Java && isOwn && slices.Contains(javaFileCalls, w.name):
		return w.name + " belongs to AdvancedRobot: write extends AdvancedRobot"
	case c.language == source.Java && w.name == "Color":
		return "write import java.awt.Color;"
	case c.language == source.Java && slices.Contains(exported, w.name):
		return fmt.Sprintf("write import robocode.%s;", w.name)
	case strings.Contains(message, "did you mean") && class == "" && !isKnown:
		return ""
	case class == "" && !isOwn:
		return ""
	}
	return c.aboutMember(cmp.Or(class, robotClass), w)
}

// isGoReceiver reports whether a word is a member of the receiver of the method that it is in.
func (c *Code) isGoReceiver(w word) bool {
	above := c.files[w.file][:w.offset]
	function := above[strings.LastIndex(above, "\nfunc ")+1:]
	return c.language == source.Go && strings.HasPrefix(function, "func ("+w.receiver()+" ")
}

// aboutCalledValue finds brackets after one of the API's values, where the language has it as a field.
func (c *Code) aboutCalledValue(words []word) string {
	for _, w := range words {
		class := cmp.Or(c.classOf(w), anyEvent)
		m := classes[class][key(w.name)]
		if w.isCalled() && w.receiver() != "" && m.isValue && c.use(class, m) == w.name && !c.isGoReceiver(w) {
			return fmt.Sprintf("%s is a value, so write it without brackets", w.name)
		}
	}
	return ""
}
