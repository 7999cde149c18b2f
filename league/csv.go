package league

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Label is how an entrant appears in an export.
type Label struct {
	Name, Bot string
	// Note says why it forfeits, if it does.
	Note string
}

// WriteStandings exports the table. The labels are in the order of the draw.
func (t Tournament) WriteStandings(w io.Writer, labels []Label) error {
	rows := [][]string{{"place", "entrant", "bot", "wins", "draws", "losses", "forfeits", "score share", "draw", "note"}}
	for _, s := range t.Standings() {
		label := labels[s.Entrant]
		rows = append(rows, []string{
			strconv.Itoa(s.Place), label.Name, label.Bot, strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses),
			strconv.Itoa(s.Forfeits), decimal(s.Share), strconv.Itoa(s.Entrant + 1), label.Note,
		})
	}
	return writeCSV(w, rows)
}

// WriteMatches exports the decided matches.
func (t Tournament) WriteMatches(w io.Writer, labels []Label) error {
	rows := [][]string{{"round", "first", "second", "first score", "second score", "first rounds won", "second rounds won", "winner", "forfeit"}}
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
	o, first, second := m.Outcome, labels[m.Entrants[0]].Name, labels[m.Entrants[1]].Name
	winner := ""
	if m.Winner >= 0 {
		winner = labels[m.Winner].Name
	}
	forfeit := map[[2]bool]string{{true, false}: "first", {false, true}: "second", {true, true}: "both"}[o.Forfeits]
	return []string{
		strconv.Itoa(m.Round + 1), first, second, decimal(o.Scores[0]), decimal(o.Scores[1]),
		strconv.Itoa(o.Firsts[0]), strconv.Itoa(o.Firsts[1]), winner, forfeit,
	}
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

// inert puts an apostrophe before whatever a spreadsheet would take for a formula. Where the list
// separator is a semicolon, one inside a cell begins another cell.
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
