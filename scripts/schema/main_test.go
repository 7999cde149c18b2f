package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, want := range generate() {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale (%v): run go generate ./scripts/schema", path, err)
		}
	}
}

// strictSchema is the published schema, changed to refuse the fields that it does not describe.
func strictSchema(t *testing.T) func(message []byte) error {
	t.Helper()
	content, err := os.ReadFile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	var document map[string]any
	if err := json.Unmarshal(content, &document); err != nil {
		t.Fatal(err)
	}
	for _, def := range document["$defs"].(map[string]any) {
		def.(map[string]any)["additionalProperties"] = false
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("watch.schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("watch.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(message []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(message))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestARealBattleFitsTheSchema(t *testing.T) {
	validate := strictSchema(t)
	r := recipe.Default()
	r.Rounds, r.Width, r.Height = 1, 400, 400
	r.Seats = []recipe.Seat{
		{Name: "a", Team: 1},
		{Name: "b", Team: 1},
		{Name: "c"},
		{Name: "d"},
		{Name: "e"},
		{Name: "f"},
	}
	kinds := slices.Repeat([]engine.Kind{{Advanced: true}}, len(r.Seats))
	kinds[1].Droid = true
	ref := referee.New(r, kinds)
	ref.NextRound()
	ref.SetColors(0, frame.Colors{Body: "#102030"})

	random := rand.New(rand.NewPCG(1, 2))
	orders := make([]engine.Orders, len(r.Seats))
	impacts := map[string]bool{}
	var f frame.Frame
	for !ref.RoundOver() {
		for seat := range orders {
			orders[seat] = engine.Orders{
				Given:    engine.GivenDistance | engine.GivenTurn | engine.GivenGunTurn | engine.GivenPower,
				Distance: 100, Turn: random.NormFloat64() + 0.5, GunTurn: random.NormFloat64(), Power: 1,
			}
		}
		ref.Step(orders)
		ref.Frame(&f)
		for _, impact := range f.Impacts {
			impacts[impact.Type] = true
		}
		message, err := f.AppendJSON([]byte(`{"type":"frames","frames":[`))
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(append(message, "]}"...)); err != nil {
			t.Fatalf("frame %d: %v", f.Seq, err)
		}
	}
	if len(impacts) < 7 {
		t.Errorf("the battle showed only these kinds of impact: %v", slices.Sorted(maps.Keys(impacts)))
	}
	message, err := json.Marshal(frame.ResultMessage{Type: "result", Result: ref.Result()})
	if err != nil {
		t.Fatal(err)
	}
	if err := validate(message); err != nil {
		t.Errorf("result: %v", err)
	}
}

func TestSchemaRefusesMalformedMessages(t *testing.T) {
	validate := strictSchema(t)
	const good = `{"type":"frames","frames":[{"seq":0,"round":0,"tick":1,"tanks":[],"bullets":[],
		"private":[{"seat":0,"fuel":1,"paint":[{"type":"line","color":"#ffffffff","at":[0,0,1,1]}]}]}]}`
	if err := validate([]byte(good)); err != nil {
		t.Fatal(err)
	}
	for name, change := range map[string][2]string{
		"a missing field":   {`"tick":1,`, ``},
		"a null list":       {`"bullets":[]`, `"bullets":null`},
		"a fractional seq":  {`"seq":0`, `"seq":0.5`},
		"an unknown shape":  {`"line"`, `"spline"`},
		"a mismatched type": {`"type":"frames"`, `"type":"result"`},
	} {
		if validate([]byte(strings.Replace(good, change[0], change[1], 1))) == nil {
			t.Errorf("%s passes", name)
		}
	}
}
