package lessons

import "github.com/gunheat/gunheat/battle/recipe"

// Course is every lesson, in order.
var Course = []Lesson{
	{
		ID: "drive", Title: "Drive", Opponent: "duck", rounds: 1,
		Text:   textOf("drive"),
		starts: []recipe.Start{{X: 100, Y: 100}, {X: 600, Y: 500}},
		Goal:   "Bump into the duck.",
		judge: func(e evidence) Verdict {
			if e.own.Score.RamDamage > 0 {
				return verdict(true, "You reached the duck.")
			}
			return verdict(false, "You drove %.0f units, and did not reach the duck.", e.driven)
		},
	},
	{
		ID: "fire", Title: "Open fire", Opponent: "duck", rounds: 1,
		Text: textOf("fire"),
		Goal: "Do 90 bullet damage.",
		judge: func(e evidence) Verdict {
			return verdict(e.own.Score.BulletDamage >= 90, "You did %d bullet damage.", int(e.own.Score.BulletDamage))
		},
	},
	{
		ID: "bearings", Title: "Bearings", Opponent: "duck", rounds: 1,
		Text: textOf("bearings"),
		Goal: "Score 100 ram damage.",
		judge: func(e evidence) Verdict {
			return verdict(e.own.Score.RamDamage >= 100, "You scored %d ram damage.", int(e.own.Score.RamDamage))
		},
	},
	{
		ID: "walls", Title: "Mind the walls", Opponent: "duck", rounds: 1,
		Text:   textOf("walls"),
		starts: []recipe.Start{{X: 400, Y: 300}, {X: 30, Y: 30}},
		Goal:   "Drive 5,000 units without touching a wall.",
		judge: func(e evidence) Verdict {
			const detail = "You drove %d units without touching a wall. Walls hit: %d."
			return verdict(e.longestClear >= 5000, detail, int(e.longestClear), e.wallHits)
		},
	},
	{
		ID: "radar", Title: "Radar lock", Opponent: "walls", rounds: 1,
		Text: textOf("radar"),
		Goal: "See the enemy on 90% of the ticks.",
		judge: func(e evidence) Verdict {
			return verdict(
				percent(e.scans, e.ticks) >= 90,
				"You saw it on %d%% of the ticks.",
				percent(e.scans, e.ticks),
			)
		},
	},
	{
		ID: "lead", Title: "Lead the target", Opponent: "walls", rounds: 2,
		Text:   textOf("lead"),
		starts: []recipe.Start{{X: 400, Y: 300}},
		Goal:   "Hit with 40% of your shots, and fire at least 20.", judge: accuracyOf(40),
	},
	{
		ID: "circles", Title: "Hit a turning target", Opponent: "spinner", rounds: 2,
		Text:   textOf("circles"),
		starts: []recipe.Start{{X: 100, Y: 100}, {X: 450, Y: 350}},
		Goal:   "Hit with 70% of your shots, and fire at least 20.", judge: accuracyOf(70),
	},
	{
		ID: "dodge", Title: "Dodge", Opponent: "linear", rounds: 1,
		Text:   textOf("dodge"),
		starts: []recipe.Start{{X: 150, Y: 300}, {X: 650, Y: 300}},
		Goal:   "Be hit by fewer than 20% of its shots.",
		judge: func(e evidence) Verdict {
			hit := percent(e.enemy.Hits, e.enemy.Shots)
			return verdict(
				hit < 20 && e.enemy.Shots > 0,
				"It hit you with %d of %d shots: %d%%.",
				e.enemy.Hits,
				e.enemy.Shots,
				hit,
			)
		},
	},
	{
		ID: "boss", Title: "The boss", Opponent: "circular", rounds: 3,
		Text: textOf("boss"),
		Goal: "Score more than the boss over three rounds.",
		judge: func(e evidence) Verdict {
			return verdict(
				e.own.Score.Total > e.enemy.Score.Total,
				"You scored %.0f to its %.0f.",
				e.own.Score.Total,
				e.enemy.Score.Total,
			)
		},
	},
}
