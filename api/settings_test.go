package api_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api"
)

func TestTheDescriptionOfABattleGivesTheServersDefaults(t *testing.T) {
	registry := huma.NewMapRegistry("#/", huma.DefaultSchemaNamer)
	for _, settings := range []reflect.Type{reflect.TypeFor[api.Settings](), reflect.TypeFor[api.LiveSettings]()} {
		properties := huma.SchemaFromType(registry, settings).Properties
		for name, want := range map[string]string{"rounds": "(default 3)", "gunCoolingRate": "(default 0.1)"} {
			if got := properties[name].Description; !strings.Contains(got, want) {
				t.Errorf("%v describes %s as %q, without %q", settings, name, got, want)
			}
		}
	}
}
