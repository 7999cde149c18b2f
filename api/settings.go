package api

import (
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/store"
)

const defaultRounds = 3

// Settings is a battle as someone asks for it.
type Settings struct {
	Bots            []Side         `json:"bots" doc:"Each is a bot's id, such as sample/walls, or a list of ids for a team, leader first. owner/name@3 is version 3 of a bot of the caller's."`
	Rounds          *int           `json:"rounds,omitempty" doc:"3 unless given."`
	Seed            *int64         `json:"seed,omitempty" doc:"Random unless given."`
	Width           *int           `json:"width,omitempty" doc:"800 unless given."`
	Height          *int           `json:"height,omitempty" doc:"600 unless given."`
	Starts          []recipe.Start `json:"starts,omitempty" doc:"Where the first seats begin every round. The rest are drawn."`
	GunCoolingRate  *float64       `json:"gunCoolingRate,omitempty" doc:"0.1 unless given."`
	InactivityTicks *int           `json:"inactivityTicks,omitempty" doc:"450 unless given."`
	FuelPerTick     *int64         `json:"fuelPerTick,omitempty" doc:"2,000,000 unless given."`
	Visibility      string         `json:"visibility,omitempty" enum:"public,unlisted,private" doc:"public: listed for all. unlisted, the default: for whoever has the link. private: for its owner and its bots' owners."`
}

// Side is a bot that fights alone, or a team.
type Side struct {
	bots []string
	team bool
}

// UnmarshalJSON takes an id or a list of ids.
func (s *Side) UnmarshalJSON(text []byte) error {
	if s.team = text[0] == '['; s.team {
		return json.Unmarshal(text, &s.bots)
	}
	s.bots = make([]string, 1)
	return json.Unmarshal(text, &s.bots[0])
}

// Schema describes both forms.
func (Side) Schema(huma.Registry) *huma.Schema {
	id := &huma.Schema{Type: huma.TypeString}
	team := &huma.Schema{Type: huma.TypeArray, Items: id, MinItems: new(1)}
	team.PrecomputeMessages()
	return &huma.Schema{OneOf: []*huma.Schema{id, team}}
}

func override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

// recipe returns the settings with each seat named by its bot's id.
func (s Settings) recipe() recipe.Recipe {
	r := recipe.Default()
	r.Rounds, r.Seed, r.Starts = defaultRounds, recipe.RandomSeed(), s.Starts
	override(&r.Rounds, s.Rounds)
	override(&r.Seed, s.Seed)
	override(&r.Width, s.Width)
	override(&r.Height, s.Height)
	override(&r.GunCoolingRate, s.GunCoolingRate)
	override(&r.InactivityTicks, s.InactivityTicks)
	override(&r.FuelPerTick, s.FuelPerTick)
	teams := 0
	for _, side := range s.Bots {
		team := 0
		if side.team {
			teams++
			team = teams
		}
		for _, id := range side.bots {
			r.Seats = append(r.Seats, recipe.Seat{Name: id, Team: team})
		}
	}
	return r
}

// plan turns settings into a battle of the caller's.
func (a *API) plan(ctx context.Context, settings Settings, known map[string]store.Bot) (store.Battle, error) {
	b := store.Battle{OwnerID: caller(ctx).ID, Recipe: settings.recipe(), Visibility: settings.Visibility}
	err := a.Gate.SeatBots(ctx, caller(ctx), &b, known)
	return b, err
}
