package advice

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/spelling"
)

// Error is an error of loading or running. It has no file if the interpreter gave it no place.
type Error struct {
	File    string
	Line    int
	Message string
}

// rule recognises one kind of error by its message. It may change the error, and returns what to write.
type rule struct {
	pattern func() *regexp.Regexp
	advise  func(c *Code, e *Error, match []string) string
}

func when(pattern string, advise func(c *Code, e *Error, match []string) string) rule {
	return rule{lazy.Regexp(pattern), advise}
}

func say(advice string) func(*Code, *Error, []string) string {
	return func(*Code, *Error, []string) string { return advice }
}

var rules = map[source.Language][]rule{
	source.JavaScript: slices.Concat(javascriptRules, scriptRules),
	source.Python:     slices.Concat(pythonRules, scriptRules),
	source.C: {when(`is a call for a loaded (Advanced|Team)Robot`, func(_ *Code, _ *Error, match []string) string {
		return fmt.Sprintf("write GUNHEAT_%s_ROBOT; at the top of the file", strings.ToUpper(match[1]))
	})},
}

// scriptRules are for the errors that both interpreters' SDKs raise.
var scriptRules = []rule{
	when(`must (export|define) its bot`, aboutMissingBot),
	when(`blocking call while it was loading`, func(c *Code, _ *Error, _ []string) string {
		call, found := c.find(func(w word) bool {
			return w.name == mainRoutine && w.isCalled() && w.receiver() != "" && !strings.HasPrefix(w.before, " ")
		})
		if !found {
			return ""
		}
		return fmt.Sprintf("gunheat calls run itself, so remove the call on line %d of %s", c.lineOf(call), call.file)
	}),
	when(`^FileNotFoundError|^Error: (ENOENT|the bot has no data file)`,
		say("check the path and its capitals. For data files to come along, "+giveFolder)),
	when(`defines several bots, \w+ and (\w+)`, func(c *Code, e *Error, match []string) string {
		c.placeAt(e, func(w word) bool { return w.name == match[1] && strings.HasSuffix(w.before, "class ") })
		return ""
	}),
	when(`(\w+) must not be async`, func(c *Code, e *Error, match []string) string {
		c.placeAt(e, func(w word) bool { return w.name == match[1] && c.isDefinition(w) })
		return ""
	}),
	when(`Maximum call stack|^RecursionError`,
		say("a function calls itself without end. To repeat, write a while loop")),
}

const giveFolder = "give gunheat the bot's whole folder"

func aboutMissingBot(c *Code, e *Error, _ []string) string {
	if c.placeAt(e, isFunctionForClass) {
		return "write class in place of def"
	}
	// This is how esbuild writes an export default.
	if c.placeAt(e, func(w word) bool { return w.name == "new" && strings.HasSuffix(w.before, "_default = ") }) {
		return "export the class itself, without new and brackets"
	}
	c.placeAt(e, func(w word) bool { return w.name == "class" && strings.Contains(firstLine(w.after), "Robot") })
	c.placeAt(e, func(w word) bool { return w.name == "class" })
	c.placeAt(e, func(w word) bool { return w.name == mainRoutine })
	return ""
}

var robotAsParameter = regexp.MustCompile(`^ \w+\((gunheat\.)?(Advanced|Team)?Robot\):`)

// isFunctionForClass finds Python's def Bot(Robot):.
func isFunctionForClass(w word) bool { return w.name == "def" && robotAsParameter.MatchString(w.after) }

// Explain gives an error its place, if it has none and the code shows it, and says what to write.
func (c *Code) Explain(e Error) Error {
	for _, r := range rules[c.language] {
		if match := r.pattern().FindStringSubmatch(e.Message); match != nil {
			if advice := r.advise(c, &e, match); advice != "" {
				e.Message = strings.TrimSuffix(e.Message, ".") + ": " + advice
			}
			break
		}
	}
	return e
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// placeAt puts an error that has no place at the first word that passes a test, and says whether it did.
func (c *Code) placeAt(e *Error, passes func(word) bool) bool {
	if e.Line > 0 {
		return false
	}
	w, found := c.find(passes)
	if found {
		e.File, e.Line = w.file, c.lineOf(w)
	}
	return found
}

// wordAt finds a name on an error's line. One that is not there is taken to stand alone.
func (c *Code) wordAt(e *Error, name string, isMember bool) word {
	for _, w := range c.wordsOn(e.File, e.Line) {
		if w.name == name && (w.receiver() != "") == isMember {
			return w
		}
	}
	return word{name: name}
}

func (c *Code) findOwnMembers() map[string]bool {
	// A class's fields are indented as its methods are.
	indents := map[string]bool{}
	for w := range c.words {
		if w.name == "def" && w.before != "" {
			indents[w.before] = true
		}
	}
	if c.language == source.JavaScript {
		indents = map[string]bool{"  ": true} // This is esbuild's layout.
	}
	own := map[string]bool{}
	for w := range c.words {
		isField := w.isAssigned() && (strings.HasSuffix(w.before, ".") || indents[w.before])
		if isField || (w.isCalled() || w.isAssigned()) && c.isDefinition(w) {
			own[w.name] = true
		}
	}
	return own
}

// nearestOf allows for a slip, or for other capitals.
func nearestOf(written string, names map[string]bool) string {
	byKey := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if name != written {
			byKey[key(name)] = name
		}
	}
	return byKey[spelling.Nearest(key(written), slices.Sorted(maps.Keys(byKey)))]
}

// aboutOwnMember is aboutMember for the bot itself, which also has the members that its author gave it.
func (c *Code) aboutOwnMember(w word) string {
	if _, isKnown := classes[robotClass].known(w.name); !isKnown {
		if near := nearestOf(w.name, c.ownMembers()); near != "" {
			return "write " + selves[c.language] + near
		}
	}
	switch strings.TrimPrefix(key(w.name), "is") {
	case "running":
		return "write a loop that never ends. The round's end stops it"
	case "out":
		return "write " + foreignNames[c.language]["System"]
	}
	return c.aboutMember(robotClass, w)
}

const colorAdvice = `a colour is text: write "red" or "#ff0000"`

// foreignNames are names from other languages, with what to write instead.
var foreignNames = map[source.Language]map[string]string{
	source.JavaScript: pairs(`self:this True:true False:false None:null math:Math print:console.log(…)
		println:console.log(…) System:console.log(…) out:console.log(…) alert:console.log(…) Console:console
		abs:Math.abs(…) min:Math.min(…) max:Math.max(…) sin:Math.sin(…) cos:Math.cos(…) sqrt:Math.sqrt(…)
		random:Math.random() PI:Math.PI Buffer:Uint8Array`),
	source.Python: pairs(`this:self true:True false:False null:None undefined:None Math:math console:print(…)
		System:print(…) out:print(…) println:print(…)`),
}

// aboutUndefined explains a name that stands alone, and is not defined.
func (c *Code) aboutUndefined(e *Error, name, importFormat string) string {
	w := c.wordAt(e, name, false)
	export := c.exportMeant(name)
	_, isAPI := classes[robotClass].known(name)
	utility, isUtility := classes["Utils"].known(name)
	switch {
	case foreignNames[c.language][name] != "":
		return "write " + foreignNames[c.language][name]
	case name == "Color":
		return colorAdvice
	case c.ownMembers()[name]:
		return "write " + selves[c.language] + name
	case name == "e" || name == "event":
		return fmt.Sprintf("name the event between the brackets of the function's first line, as %s", name)
	case isAPI:
		return c.aboutMember(robotClass, w)
	case isUtility:
		return "write Utils." + c.use("Utils", utility)
	case export == name:
		return "write " + fmt.Sprintf(importFormat, export)
	}
	local, isLocal := c.find(func(other word) bool {
		isVariable := other.name == name && other.isAssigned() && !strings.ContainsAny(other.before, ".(,")
		return isVariable && other.file == e.File && strings.HasPrefix(other.before, " ")
	})
	if isLocal {
		const format = "the variable is not known here. To keep it in the bot, write %s here and on line %d"
		return fmt.Sprintf(format, selves[c.language]+name, c.lineOf(local))
	}
	variables := map[string]bool{}
	for other := range wordsIn(e.File, c.files[e.File]) {
		if !strings.HasSuffix(other.before, ".") {
			variables[other.name] = true
		}
	}
	switch near := nearestOf(name, variables); {
	case near != "":
		return "write " + near
	case export != "" && name == pascal(name):
		return fmt.Sprintf("write %s, after "+importFormat, export, export)
	case w.isCalled():
		return c.aboutMember(robotClass, w)
	}
	return ""
}

// aboutReadOnly explains an assignment to one of the tank's values.
func (c *Code) aboutReadOnly(e *Error, _ []string) string {
	for _, w := range c.wordsOn(e.File, e.Line) {
		if c.classOf(w) == robotClass && classes[robotClass][key(w.name)].isValue {
			return fmt.Sprintf("%s is the tank's own, and only commands change it. Give your variable another name",
				w.written())
		}
	}
	return ""
}

// conversions are Java's and Python's calls for angles, by key, with JavaScript's and Python's way to write them.
var conversions = map[string][2]string{
	"toradians": {"degrees * Math.PI / 180", "math.radians(…)"},
	"radians":   {"degrees * Math.PI / 180", "math.radians(…)"},
	"todegrees": {"radians * 180 / Math.PI", "math.degrees(…)"},
	"degrees":   {"radians * 180 / Math.PI", "math.degrees(…)"},
	"signum":    {"Math.sign(…)", "math.copysign(1, …)"},
	"abs":       {"Math.abs(…)", "abs(…)"},
	"min":       {"Math.min(…)", "min(…)"},
	"max":       {"Math.max(…)", "max(…)"},
	"random":    {"Math.random()", "random.random()"},
	"pi":        {"Math.PI", "math.pi"},
}
