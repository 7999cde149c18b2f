package npm

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
)

// everything stands for all of a file's exports.
const everything = "*"

// statement is an import or a re-export.
type statement struct {
	start, end int
	isExport   bool
	target     string
	// names gives the target's own name for each that is taken. It is nil for export *.
	names map[string]string
	used  bool
}

var statementForm = lazy.Regexp(`(import|export)\s*([\w$*{},\s]+?)\s*from\s*["']([^"'\n]{1,200})["']`)

// pruner finds which of its packages' re-exports a bot uses.
type pruner struct {
	*Resolver
	statements map[string][]*statement
	// asked and offered are by file and name.
	asked, offered map[[2]string]bool
	queue          [][2]string
}

// Prune drops the re-exports that a bot does not use from the packages which say that they have no side effects.
// The index of one such as lodash-es would otherwise load hundreds of files for a single function.
func (r *Resolver) Prune(entry string) {
	p := &pruner{r, map[string][]*statement{}, map[[2]string]bool{}, map[[2]string]bool{}, nil}
	for p.ask(entry, everything); len(p.queue) > 0; p.queue = p.queue[1:] {
		p.follow(p.queue[0][0], p.queue[0][1])
	}
	for file, statements := range p.statements {
		unused := slices.DeleteFunc(statements, func(s *statement) bool { return s.used })
		if p.asked[[2]string{file, ""}] && len(unused) > 0 {
			r.texts[file] = blanked(r.Text(file), unused)
		}
	}
}

// Text returns a file's code, without what Prune has dropped.
func (r *Resolver) Text(file string) []byte {
	text, known := r.texts[file]
	if !known {
		text = r.decode(r.files.Content(file))
		r.texts[file] = text
	}
	return text
}

// blanked keeps every other statement at its line and column.
func blanked(text []byte, statements []*statement) []byte {
	text = bytes.Clone(text)
	for _, s := range statements {
		for i := s.start; i < s.end; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	return text
}

// ask notes that a name is taken from a file. The empty name stands for running the file.
func (p *pruner) ask(file, name string) {
	for _, key := range [][2]string{{file, ""}, {file, name}} {
		if file != "" && !p.asked[key] {
			p.asked[key] = true
			p.queue = append(p.queue, key)
		}
	}
}

func (p *pruner) follow(file, name string) {
	statements := p.statementsOf(file)
	if !p.files.Spend(len(statements)) {
		return
	}
	if name == "" {
		for _, wanted := range possibleImports(file, blanked(p.Text(file), statements)) {
			target, _ := p.Resolve(file, wanted)
			p.ask(target.File, everything)
		}
	}
	_, home := PackageOf(file)
	hasEffects, says := p.manifest(home).SideEffects.(bool)
	isPure := home != "." && says && !hasEffects
	for _, s := range statements {
		inner, isNamed := s.names[name]
		switch {
		case name == everything && s.isExport, name == "" && (!s.isExport || !isPure):
			s.used = true
			p.ask(s.target, "")
			for _, inner := range s.names {
				p.ask(s.target, inner)
			}
			if s.names == nil {
				p.ask(s.target, everything)
			}
		case name == "" || !s.isExport:
		case isNamed:
			s.used = true
			p.ask(s.target, inner)
		case s.names == nil && name != "default" && p.mayOffer(s.target, name, 0):
			s.used = true
			p.ask(s.target, name)
		}
	}
}

// mayOffer is false only if a file surely has no export of a name.
func (p *pruner) mayOffer(file, name string, depth int) bool {
	const maxDepth = 16
	key := [2]string{file, name}
	if file == "" || depth == maxDepth {
		return file != ""
	}
	offered, known := p.offered[key]
	if !known && p.files.Spend(len(name)+len(p.Text(file))/16) {
		// Files may export from each other in a cycle.
		p.offered[key] = false
		passesOn := func(s *statement) bool { return s.names == nil && p.mayOffer(s.target, name, depth+1) }
		offered = !p.usesModuleSyntax(file) || bytes.Contains(p.Text(file), []byte(name)) ||
			slices.ContainsFunc(p.statementsOf(file), passesOn)
		p.offered[key] = offered
	}
	return offered
}

func (p *pruner) statementsOf(file string) []*statement {
	statements, known := p.statements[file]
	if known || !p.usesModuleSyntax(file) {
		return statements
	}
	text := p.Text(file)
	for _, at := range statementForm().FindAllSubmatchIndex(text, -1) {
		// Anywhere else, the same words are in a comment or a string.
		if at[0] > 0 && !strings.ContainsRune("\n;}", rune(text[at[0]-1])) {
			continue
		}
		wanted := string(text[at[6]:at[7]])
		if wanted == "gunheat" {
			continue
		}
		// The build reports an import that fails.
		target, _ := p.Resolve(file, wanted)
		statements = append(statements, &statement{
			start: at[0], end: at[1], isExport: text[at[0]] == 'e',
			target: target.File, names: namesIn(string(text[at[4]:at[5]])),
		})
	}
	p.statements[file] = statements
	return statements
}

// namesIn reads what stands before "from", such as "a, {b, c as d}" or "* as e".
func namesIn(clause string) map[string]string {
	if strings.TrimSpace(clause) == everything {
		return nil
	}
	names := map[string]string{}
	outside, inside, _ := strings.Cut(strings.ReplaceAll(clause, "*", " * "), "{")
	for item := range strings.SplitSeq(outside, ",") {
		if words := strings.Fields(item); slices.Contains(words, everything) {
			names[words[len(words)-1]] = everything
		} else if len(words) > 0 {
			names[words[len(words)-1]] = "default"
		}
	}
	for item := range strings.SplitSeq(strings.ReplaceAll(inside, "}", ""), ",") {
		if words := strings.Fields(item); len(words) > 0 {
			names[words[len(words)-1]] = words[0]
		}
	}
	return names
}
