package api

import (
	"context"
	"encoding/json"
	"os"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/store"
)

// Settings is a battle as someone asks for it.
type Settings struct {
	Bots []Side `json:"bots" doc:"Each is a bot's id, such as sample/walls, or a list of ids for a team, leader first. owner/name@3 is version 3 of a bot of the caller's."`
	recipe.Overrides
	Visibility string `json:"visibility,omitempty" enum:"public,unlisted,private" doc:"public: listed for all. unlisted, the default: for whoever has the link. private: for its owner and its bots' owners."`
}

// TransformSchema describes each of the Overrides by its help text, with the server's defaults filled in.
func (Settings) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	defaults := recipe.ServerDefault().HelpValues()
	for field := range reflect.TypeFor[recipe.Overrides]().Fields() {
		property, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		help := field.Tag.Get("help")
		schema.Properties[property].Description = os.Expand(help, func(name string) string { return defaults[name] })
	}
	return schema
}

// Side is a bot that fights alone, or a team.
type Side struct {
	bots []string
	team bool
}

// UnmarshalJSON takes an id or a list of ids.
func (s *Side) UnmarshalJSON(text []byte) error {
	s.team = text[0] == '['
	if s.team {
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

// recipe returns the settings with each seat named by its bot's id.
func (s Settings) recipe() recipe.Recipe {
	r := recipe.ServerDefault().With(s.Overrides)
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
