package battle_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
)

// searchers find the nearest of that many points on every tick, in the order of the manual's columns.
func searchers(points int) []source.Upload {
	return []source.Upload{
		file("bot.c", fmt.Sprintf(`#include "gunheat.h"
			GUNHEAT_ADVANCED_ROBOT;
			enum { POINTS = %d };
			double xs[POINTS + 1], ys[POINTS + 1];
			void run(void) {
				for (int i = 0; i < POINTS; i++) xs[i] = i * 0.7, ys[i] = i * 0.3;
				for (;;) {
					double x = get_x(), best = 1e9;
					for (int i = 0; i < POINTS; i++) { double dx = xs[i] - x, dy = ys[i] - x, d = dx * dx + dy * dy; if (d < best) best = d; }
					set_ahead(best + x);
					execute();
				}
			}`, points)),
		script("AdvancedRobot", fmt.Sprintf(`run() {
			const points = Array.from({ length: %d }, (_, i) => ({ x: i * 0.7, y: i * 0.3 }));
			for (;;) {
				const x = this.x;
				let best = 1e9;
				for (let i = 0; i < points.length; i++) { const p = points[i], dx = p.x - x, dy = p.y - x, d = dx * dx + dy * dy; if (d < best) best = d; }
				this.setAhead(best);
				this.execute();
			}
		}`, points)),
		file("bot.py", fmt.Sprintf(`from gunheat import AdvancedRobot
class Bot(AdvancedRobot):
  def run(self):
    points = [(i * 0.7, i * 0.3) for i in range(%d)]
    while True:
      x, best = self.x, 1e9
      for px, py in points:
        dx, dy = px - x, py - x
        d = dx * dx + dy * dy
        if d < best: best = d
      self.set_ahead(best)
      self.execute()`, points)),
	}
}

func TestTheManualsFuelFiguresAreWithinATenth(t *testing.T) {
	manual, err := os.ReadFile("../docs/fuel.md")
	rows := regexp.MustCompile(`(?m) \| ([\d,]+) \| ([\d,]+) \| ([\d,]+) \|$`).FindAllStringSubmatch(string(manual), -1)
	if err != nil || len(rows) != 2 {
		t.Fatalf("found %d rows: %v", len(rows), err)
	}
	for row, points := range []int{0, 1000} {
		for column, bot := range searchers(points) {
			b := start(t, settings(1, "bot", "duck"), false, build(t, bot), sample(t, "duck"))
			var ticks []int64
			for range 61 {
				before := b.FuelSpent()
				b.Step()
				ticks = append(ticks, b.FuelSpent()-before)
			}
			slices.Sort(ticks)
			stated, _ := strconv.ParseFloat(strings.ReplaceAll(rows[row][1+column], ",", ""), 64)
			if median := float64(ticks[30]); math.Abs(median-stated) > stated/10 {
				t.Errorf(
					"%s with %d points takes %.0f fuel, and the manual says %.0f",
					bot.FileName,
					points,
					median,
					stated,
				)
			}
		}
	}
}
