package cli

import (
	"fmt"
	"strings"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/league"
)

// namedTroubles is one bot's tally over a comparison or a tournament.
type namedTroubles struct {
	name string
	league.Troubles
}

// writeTallies lists the bots that faulted or skipped ticks, and writes nothing if none did.
func writeTallies(text *strings.Builder, bots []namedTroubles) {
	var lines strings.Builder
	for _, bot := range bots {
		name := terminal.Printable(bot.name)
		if bot.FirstFault != nil {
			fmt.Fprintf(&lines, "  %s had %s. The first:\n", name, terminal.Counted(bot.Faults, "fault"))
			fmt.Fprintf(&lines, "    %s\n", terminal.PrintableLines(bot.FirstFault.Message, "\n    "))
		}
		if bot.SkippedTicks > 0 {
			fmt.Fprintf(&lines, "  %s skipped %s for want of fuel.\n", name, terminal.Counted(bot.SkippedTicks, "tick"))
		}
	}
	if lines.Len() > 0 {
		text.WriteString("\nFaults and skipped ticks:\n" + lines.String())
	}
}
