package meter

import (
	"fmt"
	"strings"
	"testing"
)

func TestManualStatesTheLimits(t *testing.T) {
	manual, l := strings.ReplaceAll(string(readFile(t, "../../docs/fuel.md")), ",", ""), BotLimits
	for row, value := range map[string]int{
		"Bytes in the module": l.ModuleBytes, "Bytes in a function": l.FunctionBytes,
		"Functions": l.Functions, "Types": l.Types, "Globals": l.Globals, "Imports": l.Imports, "Exports": l.Exports,
		"Locals in a function": l.Locals, "Parameters of a function": l.Params, "Nesting of blocks": l.Nesting,
		"Targets of a `br_table`": l.BranchTargets, "Complexity of a function": l.Complexity,
		"Data segments": l.DataSegments, "Entries in the table": l.TableSize,
		"A call": callPrice, "Any call of the host": HostCallPrice,
	} {
		if want := fmt.Sprintf("| %s | %d |", row, value); !strings.Contains(manual, want) {
			t.Errorf("the manual lacks the row %s", want)
		}
	}
}
