package engine

import (
	"slices"
	"testing"
)

func TestWinningBothRoundsOfADuel(t *testing.T) {
	f := newField(facingOff, func(s *Setup) { s.Rounds = 2 })
	for round := range 2 {
		if round > 0 {
			f.start(facingOff)
		}
		for !f.RoundOver() {
			f.helm(0).SetFire(3)
			f.play(1)
		}
		expect(t, "ticks after the decision", f.Tick-f.DecidedAt, 150)
	}
	expect(t, "score", f.Score(0), Score{Survival: 100, LastSurvivor: 20, BulletDamage: 200, BulletBonus: 40})
	expect(t, "places", [2]int{f.Tanks[0].Record.Firsts, f.Tanks[1].Record.Seconds}, [2]int{2, 2})
	expect(t, "ranks", [2]int{f.Rank(0), f.Rank(1)}, [2]int{1, 2})
	expect(t, "battle endings heard by the loser", f.count(1, BattleEnded), 1)
}

func TestTheSurvivorHearsOfBothDeathsThenWinsOnce(t *testing.T) {
	f := newField([]Start{{100, 300, east}, {300, 300, west + 0.01}, {700, 500, north}})
	for seat := range 2 {
		f.Tanks[seat].Energy = 0.1
		f.helm(seat).SetFire(0.1)
	}
	f.Tanks[0].Y += 10 // so that the bullets pass
	f.Tanks[0].refreshBox()
	f.play(200)
	var heard []EventType
	for _, e := range f.heard[2] {
		heard = append(heard, e.Type)
		expect(t, "tick", e.Tick, f.DecidedAt)
	}
	if want := []EventType{RobotDeath, RobotDeath, RoundEnded, Win, BattleEnded}; !slices.Equal(heard, want) {
		t.Errorf("got %v, want %v", heard, want)
	}
	expect(t, "score", f.Score(2), Score{Survival: 100, LastSurvivor: 20})
}

func TestAnIdleRoundIsZappedAndBothEarnAFirst(t *testing.T) {
	f := newField(facingOff)
	f.play(451)
	expect(t, "energy before the zap", f.Tanks[0].Energy, 100)
	f.play(1)
	expect(t, "energy after it", f.Tanks[0].Energy, 99.9)
	f.play(1100)
	for seat := range 2 {
		expect(t, "record", f.Tanks[seat].Record, Record{Firsts: 1})
	}
	expect(t, "the later seat wins a tie", f.Rank(1), 1)
}

func TestAWinnerGivesItsLastOrdersAfterItIsHalted(t *testing.T) {
	f := newField(facingOff)
	f.step(Orders{}, Orders{Forfeit: true})
	f.play(120)
	expect(t, "halted early", f.Halted(0), false)
	f.play(1)
	expect(t, "halted", f.Halted(0), true)
	f.step(Orders{Given: GivenDistance, Distance: -1000})
	f.step(Orders{Given: GivenDistance, Distance: 1000})
	f.play(25)
	expect(t, "x", f.Tanks[0].X, 18)
	expect(t, "wall hits heard", f.count(0, HitWall), 0)
}

func TestACrashedBotsTankGainsNothingUntilTheNextRound(t *testing.T) {
	f := newField(facingOff)
	f.helm(0).SetFire(3)
	f.play(1)
	f.step(Orders{Disable: true})
	f.play(20)
	expect(t, "hits", f.count(0, BulletHit), 1)
	expect(t, "energy", f.Tanks[0].Energy, 0)
	expect(t, "alive", f.Tanks[0].Alive(), true)

	f.start(facingOff)
	f.helm(0).SetFire(3)
	f.play(20)
	expect(t, "energy in the next round", f.Tanks[0].Energy, 106)
}

func TestAForfeitLosesTheRoundsPoints(t *testing.T) {
	f := newField(facingOff)
	f.helm(0).SetFire(3)
	f.play(20)
	f.step(Orders{Forfeit: true})
	expect(t, "deaths", f.count(0, Death), 1)
	expect(t, "loser", f.Score(0), Score{})
	expect(t, "winner", f.Score(1), Score{Survival: 50, LastSurvivor: 10})

	f.start(facingOff)
	f.step(Orders{Forfeit: true}, Orders{Forfeit: true})
	expect(t, "firsts when both forfeit", f.Tanks[0].Record.Firsts, 0)
}

var twoTeams = []Start{{100, 300, east}, {300, 300, north}, {500, 100, north}, {600, 500, north}, {700, 500, north}}

func TestATeamSuffersForItsLeaderAndEarnsNothingForFriendlyFire(t *testing.T) {
	f := newField(twoTeams, inTeams(1, 1, 1, 2, 2), func(s *Setup) { s.Seats[2].Droid = true })
	expect(
		t,
		"energies",
		[3]float64{f.Tanks[0].Energy, f.Tanks[1].Energy, f.Tanks[2].Energy},
		[3]float64{200, 100, 120},
	)
	f.helm(0).SetFire(3)
	f.play(20)
	expect(t, "score", f.Score(0), Score{})
	f.step(Orders{Forfeit: true})
	expect(
		t,
		"energies",
		[3]float64{f.Tanks[1].Energy, f.Tanks[2].Energy, f.Tanks[4].Energy},
		[3]float64{100 - 16 - 30, 90, 100},
	)
	expect(t, "survival", [2]float64{f.Score(1).Survival, f.Score(4).Survival}, [2]float64{0, 50})
}

func TestMessagesReachOnlyLivingTeammates(t *testing.T) {
	f := newField(twoTeams, inTeams(1, 1, 1))
	f.step(Orders{}, Orders{}, Orders{Forfeit: true})
	for to, text := range []string{"self ", "mate ", "dead ", "enemy ", "enemy ", "nobody "} {
		f.helm(0).Send(to, text)
	}
	f.helm(0).Send(Broadcast, "all ")
	f.helm(3).Send(3, "alone ")
	f.play(3)
	for seat, want := range []string{"self ", "mate all ", "", "", ""} {
		got := ""
		for _, e := range f.eventsOf(seat, MessageReceived) {
			got += e.Text
		}
		expect(t, "messages", got, want)
	}
}
