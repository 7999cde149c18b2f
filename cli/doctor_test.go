package cli

import (
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

func TestDoctorSaysWhatIsReadyAndHowToAddTheRest(t *testing.T) {
	t.Setenv("GUNHEAT_RUSTC", "no-such-compiler")
	report := decode[doctorReport](t, gunheat(t, "doctor", "--json"), exitDone)
	skipUnlessReady(t, report, source.Go)
	mustSay(t, gunheat(t, "doctor").out,
		"Python       ready    built in",
		"Go           ready    go1.",
		"confinement: ",
		"Rust         missing  GUNHEAT_RUSTC does not name a program\n                      to add it: ",
		"wasm32-unknown-unknown\n",
	)
}
