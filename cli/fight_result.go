package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/frame"
)

// printResult is the same for a battle just fought and for its replay.
func printResult(w io.Writer, result frame.Result, asJSON bool) error {
	if asJSON {
		return printJSON(w, result)
	}
	var text strings.Builder
	writeTable(&text, resultRows(result))
	for _, bot := range result.Bots {
		writeTroubles(&text, bot)
	}
	fmt.Fprintf(&text, "\nSeed %d, %s, %s, hash %s\n",
		result.Seed, counted(len(result.Rounds), "round"), counted(result.Ticks, "tick"), printable(result.Hash))
	_, err := io.WriteString(w, text.String())
	return err
}

func resultRows(result frame.Result) [][]string {
	rows := [][]string{
		{"", "", "", "", "", "Last", "Bullet", "Bullet", "Ram", "Ram", "", "Hit"},
		{"Rank", "Bot", "Score", "Share", "Survival", "survivor", "damage", "bonus", "damage", "bonus", "Firsts", "rate"},
	}
	allPoints := 0.0
	for _, bot := range result.Bots {
		allPoints += bot.Score.Total
	}
	add := func(rank, name string, bot frame.BotResult) {
		s := bot.Score
		rows = append(rows, []string{
			rank, name, points(s.Total), percent(s.Total, allPoints), points(s.Survival), points(s.LastSurvivor),
			points(s.BulletDamage), points(s.BulletBonus), points(s.RamDamage), points(s.RamBonus),
			fmt.Sprint(bot.Firsts), percent(float64(bot.Hits), float64(bot.Shots)),
		})
	}
	for _, side := range sidesByRank(result) {
		leader := result.Bots[side.Seats[0]]
		if len(side.Seats) == 1 {
			add(fmt.Sprint(side.Rank), printable(leader.Name), leader)
			continue
		}
		team := frame.BotResult{Firsts: side.Firsts, Score: side.Score}
		for _, seat := range side.Seats {
			team.Shots, team.Hits = team.Shots+result.Bots[seat].Shots, team.Hits+result.Bots[seat].Hits
		}
		add(fmt.Sprint(side.Rank), "team of "+printable(leader.Name), team)
		for _, seat := range side.Seats {
			add("", "  "+printable(result.Bots[seat].Name), result.Bots[seat])
		}
	}
	return rows
}

func sidesByRank(result frame.Result) []frame.TeamResult {
	sides := slices.Clone(result.Teams)
	if len(sides) == 0 {
		for seat, bot := range result.Bots {
			sides = append(sides, frame.TeamResult{Seats: []int{seat}, Rank: bot.Rank})
		}
	}
	slices.SortFunc(sides, func(a, b frame.TeamResult) int { return cmp.Compare(a.Rank, b.Rank) })
	return sides
}

// points rounds as Robocode does: each figure by itself, so a row need not add up.
func points(score float64) string { return fmt.Sprintf("%.0f", math.Floor(score+0.5)) }

func percent(part, whole float64) string {
	if whole == 0 {
		return "-"
	}
	return points(100*part/whole) + "%"
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// writeTable aligns the names to the left and all else to the right.
func writeTable(text *strings.Builder, rows [][]string) {
	const nameColumn = 1
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columnsOf(cell))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-columnsOf(cell)); i == nameColumn {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		fmt.Fprintln(text, strings.Join(row, "  "))
	}
}

var faultVerbs = map[frame.FaultKind]string{
	frame.HandlerFault: "had an error in a handler",
	frame.CrashFault:   "crashed",
	frame.FuelFault:    "was put out",
}

// writeTroubles tells each of a bot's faults once, however often it came back.
func writeTroubles(text *strings.Builder, bot frame.BotResult) {
	name := printable(bot.Name)
	for faults := slices.Clone(bot.Faults); len(faults) > 0; {
		first, before := faults[0], len(faults)
		faults = slices.DeleteFunc(faults, func(f frame.Fault) bool { return f.Kind == first.Kind && f.Message == first.Message })
		fmt.Fprintf(text, "\n%s %s in round %d at tick %d", name, cmp.Or(faultVerbs[first.Kind], "failed"), first.Round+1, first.Tick)
		if repeats := before - len(faults) - 1; repeats > 0 {
			fmt.Fprintf(text, ", and at least %s", counted(repeats, "more time"))
		}
		fmt.Fprintf(text, ":\n  %s\n", printableLines(first.Message, "\n  "))
	}
	if bot.SkippedTicks > 0 {
		fmt.Fprintf(text, "\n%s skipped %s for want of fuel.\n", name, counted(bot.SkippedTicks, "tick"))
	}
}
