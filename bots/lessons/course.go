package lessons

import "github.com/gunheat/gunheat/battle/recipe"

// Course is every lesson, in order.
var Course = []Lesson{
	{
		ID: "drive", Title: "Drive", Opponent: "duck", rounds: 1,
		starts: []recipe.Start{{X: 100, Y: 100}, {X: 600, Y: 500}},
		Text: []string{
			"Your tank does what `run` tells it, one call after another. `ahead(100)` drives 100 units, and `turnRight(90)` makes a quarter turn. Each call returns when its move is done.",
			"You start at x 100, y 100, facing up. The duck sits at x 600, y 500.",
		},
		Goal: "Bump into the duck.",
		judge: func(e evidence) Verdict {
			if e.own.Score.RamDamage > 0 {
				return verdict(true, "You reached the duck.")
			}
			return verdict(false, "You drove %.0f units, and did not reach the duck.", e.driven)
		},
	},
	{
		ID: "fire", Title: "Open fire", Opponent: "duck", rounds: 1,
		Text: []string{
			"The radar rides on the gun. Whenever it sweeps over a tank, `onScannedRobot` runs, and the gun is pointing right at it.",
			"`fire(power)` takes a power from 0.1 to 3. It costs you that much energy, and a hit pays back three times as much. The gun must cool between shots.",
		},
		Goal: "Do 90 bullet damage.",
		judge: func(e evidence) Verdict {
			return verdict(e.own.Score.BulletDamage >= 90, "You did %d bullet damage.", int(e.own.Score.BulletDamage))
		},
	},
	{
		ID: "bearings", Title: "Bearings", Opponent: "duck", rounds: 1,
		Text: []string{
			"A scan says where the other tank is. `e.distance` is how far, and `e.bearing` is how far you would have to turn right to face it: from -180 to 180 degrees.",
			"This time the duck could be anywhere. Every ram scores, and costs both tanks a little energy.",
		},
		Goal: "Score 100 ram damage.",
		judge: func(e evidence) Verdict {
			return verdict(e.own.Score.RamDamage >= 100, "You scored %d ram damage.", int(e.own.Score.RamDamage))
		},
	},
	{
		ID: "walls", Title: "Mind the walls", Opponent: "duck", rounds: 1,
		starts: []recipe.Start{{X: 400, Y: 300}, {X: 30, Y: 30}},
		Text: []string{
			"An `AdvancedRobot` can do several things at once. Calls such as `setAhead` and `setTurnRight` only give orders; `execute` then lets one tick pass. The price is that walls now hurt.",
			"You know your `x`, `y` and `headingRadians`. The point 150 units ahead is `x + 150 * sin(heading)`, `y + 150 * cos(heading)`. If that is outside the field, turn.",
		},
		Goal: "Drive 5,000 units without touching a wall.",
		judge: func(e evidence) Verdict {
			return verdict(e.driven >= 5000 && e.wallHits == 0, "You drove %d units. Walls hit: %d.", int(e.driven), e.wallHits)
		},
	},
	{
		ID: "radar", Title: "Radar lock", Opponent: "walls", rounds: 1,
		Text: []string{
			"A spinning radar sees its enemy on one tick in eight. A locked one sees it on every tick.",
			"The enemy's direction is your `heading` plus `e.bearing`. Subtract `radarHeading` for the turn that would point at it, and let `Utils.normalRelativeAngleDegrees` find the short way round. Then turn twice that far, so that the sweep crosses it again wherever it goes.",
		},
		Goal: "See the enemy on 90% of the ticks.",
		judge: func(e evidence) Verdict {
			return verdict(percent(e.scans, e.ticks) >= 90, "You saw it on %d%% of the ticks.", percent(e.scans, e.ticks))
		},
	},
	{
		ID: "lead", Title: "Lead the target", Opponent: "walls", rounds: 2,
		starts: []recipe.Start{{X: 400, Y: 300}},
		Text: []string{
			"Bullets are slow: `Rules.getBulletSpeed(power)` is 11 to 19.7 units a tick. By the time one arrives, a moving tank has gone.",
			"Play the enemy forwards instead. Move it by its `velocity` along its `headingRadians`, a tick at a time, until a bullet could have flown that far. It cannot leave the field, so stop it at the walls. Aim there.",
		},
		Goal: "Hit with 40% of your shots, and fire at least 20.", judge: accuracyOf(40),
	},
	{
		ID: "circles", Title: "Hit a turning target", Opponent: "spinner", rounds: 2,
		starts: []recipe.Start{{X: 100, Y: 100}, {X: 450, Y: 350}},
		Text: []string{
			"This enemy never goes straight, so a straight prediction misses it.",
			"Remember its heading from the last scan. The difference is how far it turns in a tick: add that on each step of your prediction.",
		},
		Goal: "Hit with 70% of your shots, and fire at least 20.", judge: accuracyOf(70),
	},
	{
		ID: "dodge", Title: "Dodge", Opponent: "linear", rounds: 1,
		starts: []recipe.Start{{X: 150, Y: 300}, {X: 650, Y: 300}},
		Text: []string{
			"No radar sees bullets. But firing costs energy, so when the enemy's `e.energy` drops by 3 or less, a bullet has just left.",
			"This enemy leads its target. Stand side-on and still, so that it aims straight at you; when it fires, step 40 units aside, and be at rest again before its next shot. Turn back at the walls.",
		},
		Goal: "Be hit by fewer than 20% of its shots.",
		judge: func(e evidence) Verdict {
			hit := percent(e.enemy.Hits, e.enemy.Shots)
			return verdict(hit < 20 && e.enemy.Shots > 0, "It hit you with %d of %d shots: %d%%.", e.enemy.Hits, e.enemy.Shots, hit)
		},
	},
	{
		ID: "boss", Title: "The boss", Opponent: "circular", rounds: 3,
		Text: []string{
			"The boss has a radar lock, circles you, and predicts your arcs. You have met each of its tricks, and the answer to each.",
			"Put your lock, your gun and your dodge into one bot. After this, read the samples, and enter the ladder.",
		},
		Goal: "Score more than the boss over three rounds.",
		judge: func(e evidence) Verdict {
			return verdict(e.own.Score.Total > e.enemy.Score.Total, "You scored %.0f to its %.0f.", e.own.Score.Total, e.enemy.Score.Total)
		},
	},
}
