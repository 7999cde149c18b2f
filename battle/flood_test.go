package battle_test

import (
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

func TestAHugeLogOrPaintingIsPaidForByItsBotAlone(t *testing.T) {
	for name, upload := range map[string]source.Upload{
		"most of its memory as log": cBot(`#include <stdio.h>
			#include <string.h>
			static char text[24 << 20];
			void run(void) { memset(text, 'x', sizeof text - 1); for (;;) { puts(text); do_nothing(); } }`),
		"a million shapes": script("Robot", `run() { for (;;) { for (let i = 0; i < 1e6; i++) this.graphics.drawLine(0, 0, i, i); this.doNothing(); } }`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bot := build(t, upload)
			p := play(t, settings(1, "bot", "walls"), bot, sample(t, "walls"))
			if log := p.log(0); strings.Count(log, " is cut") != 1 || len(log) > 1<<20+200*p.Ticks+1000 {
				t.Errorf("the log has %d bytes, and the notices %q", len(log), strings.ReplaceAll(log, "x", ""))
			}
			for _, part := range p.private[0] {
				if len(part.Paint) > 500 {
					t.Fatalf("a tick has %d shapes", len(part.Paint))
				}
			}
			if walls := p.Bots[1]; walls.Rank != 1 || walls.SkippedTicks > 0 || len(walls.Faults) > 0 {
				t.Errorf("the opponent has %+v", walls)
			}
		})
	}
}
