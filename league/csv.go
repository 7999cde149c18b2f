package league

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Label is how an entrant appears in an export.
type Label struct {
	Name, Bot string
	// Note says why it forfeits, if it does.
	Note string
	// Played has the version that played each of its matches. It is empty where bots have no versions.
	Played map[Slot]Fielded
}

// Fielded is the version of a bot that played a match.
type Fielded struct {
	Bot     string
	Version int
}

// versions lists the versions that played. It names the bot of one that is not of the entrant's present bot.
func (l Label) versions() string {
	played := slices.SortedFunc(maps.Values(l.Played), func(a, b Fielded) int {
		return cmp.Or(cmp.Compare(a.Bot, b.Bot), cmp.Compare(a.Version, b.Version))
	})
	var words []string
	for _, f := range slices.Compact(played) {
		if f.Bot == l.Bot || f.Bot == "" {
			words = append(words, strconv.Itoa(f.Version))
		} else {
			words = append(words, fmt.Sprintf("%d of %s", f.Version, f.Bot))
		}
	}
	return strings.Join(words, " and ")
}

// WriteStandings exports the table. The labels are in the order of the draw.
func (t Tournament) WriteStandings(w io.Writer, labels []Label) error {
	rows := [][]string{{
		"place", "entrant", "bot", "wins", "draws", "losses", "forfeits", "score share", "draw", "note",
		"version", "faults", "skipped ticks",
	}}
	for _, s := range t.Standings() {
		label := labels[s.Entrant]
		rows = append(rows, []string{
			strconv.Itoa(s.Place), label.Name, label.Bot,
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), strconv.Itoa(s.Forfeits),
			decimal(s.Share), strconv.Itoa(s.Entrant + 1), label.Note,
			label.versions(), strconv.Itoa(s.Faults), strconv.Itoa(s.SkippedTicks),
		})
	}
	return writeCSV(w, rows)
}

// WriteMatches exports the decided matches.
func (t Tournament) WriteMatches(w io.Writer, labels []Label) error {
	rows := [][]string{{
		"round", "first", "second", "first score", "second score", "first rounds won", "second rounds won",
		"winner", "forfeit", "note",
		"first bot", "first version", "first faults", "first skipped ticks",
		"second bot", "second version", "second faults", "second skipped ticks",
	}}
	for _, round := range t.Rounds() {
		for _, m := range round {
			if m.Outcome != nil {
				rows = append(rows, matchRow(m, labels))
			}
		}
	}
	return writeCSV(w, rows)
}

func matchRow(m Match, labels []Label) []string {
	o := m.Outcome
	winner := ""
	if m.Winner >= 0 {
		winner = labels[m.Winner].Name
	}
	forfeit := ""
	switch {
	case o.Forfeits[0] && o.Forfeits[1]:
		forfeit = "both"
	case o.Forfeits[0]:
		forfeit = "first"
	case o.Forfeits[1]:
		forfeit = "second"
	}
	row := []string{
		strconv.Itoa(m.Round + 1), labels[m.Entrants[0]].Name, labels[m.Entrants[1]].Name,
		decimal(o.Scores[0]), decimal(o.Scores[1]), strconv.Itoa(o.Firsts[0]), strconv.Itoa(o.Firsts[1]),
		winner, forfeit, m.Note(),
	}
	for side, entrant := range m.Entrants {
		fielded, known := labels[entrant].Played[m.Slot]
		if !known {
			fielded.Bot = labels[entrant].Bot
		}
		row = append(row, fielded.Bot, numberOrBlank(fielded.Version))
		row = append(row, strconv.Itoa(o.Faults[side]), strconv.Itoa(o.SkippedTicks[side]))
	}
	return row
}

// SourceLine accounts for one version in an export of the entrants' source, or for an entrant who has none.
type SourceLine struct {
	Entrant string
	Fielded
	// Rounds are those in which it played, from 0.
	Rounds []int
	// File is its path in the export. Missing says why there is none.
	File, Missing string
}

// WriteSources exports the list of what an export of source holds, and of what it lacks.
func WriteSources(w io.Writer, lines []SourceLine) error {
	rows := [][]string{{"entrant", "bot", "version", "rounds played", "file", "missing because"}}
	for _, line := range lines {
		var rounds []string
		for _, round := range line.Rounds {
			rounds = append(rounds, strconv.Itoa(round+1))
		}
		rows = append(rows, []string{
			line.Entrant, line.Bot, numberOrBlank(line.Version), strings.Join(rounds, " "), line.File, line.Missing,
		})
	}
	return writeCSV(w, rows)
}

func numberOrBlank(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) }

// writeCSV begins with a byte-order mark, without which Excel misreads all but ASCII.
func writeCSV(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = inert(cell)
		}
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

// inert guards against CSV injection: it puts an apostrophe before anything that a spreadsheet would take for a
// formula. It also does so after each semicolon, which begins a new cell in locales where that is the separator.
func inert(cell string) string {
	var safe strings.Builder
	begins := true
	for _, r := range strings.ToValidUTF8(cell, "\uFFFD") {
		if unicode.IsControl(r) {
			r = ' '
		}
		if begins && strings.ContainsRune("=+-@＝＋－＠", r) {
			safe.WriteByte('\'')
		}
		safe.WriteRune(r)
		begins = r == ';' || begins && (unicode.IsSpace(r) || r == '"')
	}
	return safe.String()
}
