// Package recipe holds the settings that, with the bots' modules, decide a battle.
package recipe

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Limits on a battle's settings. The field's are Robocode's own.
const (
	MinSeats  = 2
	MaxSeats  = 100
	MaxRounds = 10_000
	MinField  = 400
	MaxField  = 5000
	// MinSentryBorder is Robocode's. The widest border leaves nothing inside it.
	MinSentryBorder = 50
	// MaxSeed is the largest whole number that survives a JSON parser.
	MaxSeed = 1<<53 - 1
	// A faster rate would make guns free to fire; a slower one would outlast the round.
	MinGunCoolingRate, MaxGunCoolingRate = 0.01, 0.7
	MaxInactivityTicks                   = 10_000
	MinFuelPerTick, MaxFuelPerTick       = 100_000, 100_000_000
)

const (
	// DefaultFuelPerTick is the same for every language, and about what Robocode allows.
	DefaultFuelPerTick  = 25_000_000
	defaultSentryBorder = 100
	halfTank            = 18
	// roomPerTank is the field area under which random start positions stop fitting.
	roomPerTank = 72 * 72
)

// Recipe is a battle's settings. Begin with Default, so that no field is left at zero.
type Recipe struct {
	Seed            int64   `json:"seed"`
	Rounds          int     `json:"rounds"`
	Width           int     `json:"width"`
	Height          int     `json:"height"`
	GunCoolingRate  float64 `json:"gunCoolingRate"`
	InactivityTicks int     `json:"inactivityTicks"`
	FuelPerTick     int64   `json:"fuelPerTick"`
	Seats           []Seat  `json:"seats"`
	// Starts fixes where the first len(Starts) seats begin every round. The rest are drawn.
	Starts []Start `json:"starts,omitempty"`
	// Paint has Java robots paint, which costs them fuel and may change what they do. Other bots always paint.
	Paint bool `json:"paint,omitempty"`
	// ProfiledSeat has a server keep a profile of that seat's fuel. It changes nothing in the battle.
	ProfiledSeat *int `json:"profiledSeat,omitempty"`
	// HideEnemyNames has bots know their enemies only by their seats, as #0, #1 and so on.
	HideEnemyNames bool `json:"hideEnemyNames,omitempty"`
	// SentryBorderSize is nil for the default. SentryBorder gives the size in either case.
	SentryBorderSize *int `json:"sentryBorderSize,omitempty"`
	// NoSentries gives an ordinary tank to a bot that asks to be a border sentry.
	NoSentries bool `json:"noSentries,omitempty"`
}

// Seat is one tank's place in a battle.
type Seat struct {
	Name string `json:"name"`
	// Team counts from 1, and 0 fights alone. A team's seats are adjacent, leader first.
	Team int `json:"team,omitempty"`
	// RoomTeam is the team's number in the room that played the battle. It changes nothing in the battle.
	RoomTeam int `json:"roomTeam,omitempty"`
	// Member says which of a team's robots sits here, from 1, if the seat's bot is a whole team.
	Member int `json:"member,omitempty"`
	// Driver marks a seat that a person steers, and that has no module.
	Driver bool `json:"driver,omitempty"`
	// Params are the named numbers that the seat's bot was given.
	Params Params `json:"params,omitempty"`
	// KeptData is a hash of the files that the bot was given back from earlier battles, if there were any.
	KeptData string `json:"keptData,omitempty"`
}

// ShownTeam is the number by which people know the seat's team.
func (s Seat) ShownTeam() int {
	if s.Team != 0 && s.RoomTeam > 0 {
		return s.RoomTeam
	}
	return s.Team
}

// Start is a tank's position and heading, in degrees, at the start of a round.
type Start struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`
}

// Default returns Robocode's default settings, with no seats.
func Default() Recipe {
	return Recipe{
		Rounds:          10,
		Width:           800,
		Height:          600,
		GunCoolingRate:  0.1,
		InactivityTicks: 450,
		FuelPerTick:     DefaultFuelPerTick,
	}
}

// SentryBorder is how far from the walls a border sentry may drive and do harm.
func (r Recipe) SentryBorder() int {
	if r.SentryBorderSize == nil {
		return defaultSentryBorder
	}
	return *r.SentryBorderSize
}

// RandomSeed draws a seed that a bot cannot guess.
func RandomSeed() int64 {
	var b [8]byte
	rand.Read(b[:])
	return int64(binary.LittleEndian.Uint64(b[:]) & MaxSeed)
}

// Validate names the first impossible setting, in words meant for the person who chose it.
func (r Recipe) Validate() error {
	err := cmp.Or(r.ValidateSettings(), inRange("the number of bots", len(r.Seats), MinSeats, MaxSeats))
	if err != nil {
		return err
	}
	if room := r.Width * r.Height / roomPerTank; len(r.Seats) > room {
		return fmt.Errorf("a %dx%d field has room for %d bots, not %d", r.Width, r.Height, room, len(r.Seats))
	}
	return cmp.Or(r.validateTeams(), r.validateStarts(), r.validateParams())
}

// ValidateSettings is the part of Validate that does not depend on the seats.
func (r Recipe) ValidateSettings() error {
	return cmp.Or(
		inRange("seed", r.Seed, 0, MaxSeed),
		inRange("rounds", r.Rounds, 1, MaxRounds),
		inRange("field width", r.Width, MinField, MaxField),
		inRange("field height", r.Height, MinField, MaxField),
		inRange("gun cooling rate", r.GunCoolingRate, MinGunCoolingRate, MaxGunCoolingRate),
		inRange("inactivity ticks", r.InactivityTicks, 0, MaxInactivityTicks),
		inRange("fuel per tick", r.FuelPerTick, MinFuelPerTick, MaxFuelPerTick),
		inRange("sentry border size", r.SentryBorder(), MinSentryBorder, min(r.Width, r.Height)/2),
	)
}

func (r Recipe) validateTeams() error {
	teams, sides := 0, 0
	for i, seat := range r.Seats {
		if seat.Team != 0 && i > 0 && seat.Team == r.Seats[i-1].Team {
			continue
		}
		sides++
		if seat.Team != 0 {
			teams++
			if seat.Team != teams {
				return errors.New("teams must be numbered from 1, with each team's seats side by side")
			}
		}
	}
	if sides < 2 {
		return errors.New("a battle needs two sides, and all its bots are in one team")
	}
	return nil
}

func (r Recipe) validateStarts() error {
	if len(r.Starts) > len(r.Seats) {
		return fmt.Errorf("there are %d start positions for %d bots", len(r.Starts), len(r.Seats))
	}
	for i, s := range r.Starts {
		err := errors.Join(
			inRange(fmt.Sprintf("x of start %d", i+1), s.X, halfTank, float64(r.Width-halfTank)),
			inRange(fmt.Sprintf("y of start %d", i+1), s.Y, halfTank, float64(r.Height-halfTank)),
			inRange(fmt.Sprintf("heading of start %d", i+1), s.Heading, -360, 360),
		)
		if err != nil {
			return err
		}
		for j, other := range r.Starts[:i] {
			if math.Abs(s.X-other.X) < 2*halfTank && math.Abs(s.Y-other.Y) < 2*halfTank {
				return fmt.Errorf("starts %d and %d overlap: a tank is %d wide", j+1, i+1, 2*halfTank)
			}
		}
	}
	return nil
}

func inRange[T int | int64 | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, low, high, value)
}

// CallSigns returns a distinct name for each seat: bots that share a name are numbered,
// as in "walls (1)" and "walls (2)". Bots know one another by these.
func (r Recipe) CallSigns() []string {
	count := map[string]int{}
	for _, seat := range r.Seats {
		count[seat.Name]++
	}
	signs := make([]string, len(r.Seats))
	last := map[string]int{}
	for i, seat := range r.Seats {
		signs[i] = seat.Name
		// A numbered name may itself be another bot's name.
		for count[seat.Name] > 1 && count[signs[i]] > 0 {
			last[seat.Name]++
			signs[i] = fmt.Sprintf("%s (%d)", seat.Name, last[seat.Name])
		}
	}
	return signs
}
