// Schema generates what the clients and the web app must share with the Go code: the watch socket's JSON Schema, the
// TypeScript types of the routes and the sockets, the Python client's frames, and the rules for a bot's files.
package main

import (
	"log"
	"os"
	"path"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room"
)

//go:generate go run .

const (
	schemaPath     = "../../sdk/client/watch.schema.json"
	typeScriptPath = "../../sdk/client/src/frames.ts"
	roomTypesPath  = "../../sdk/client/src/room-types.ts"
	refPrefix      = "#/$defs/"
)

var messages = []any{
	frame.BattleMessage{}, frame.FramesMessage{}, frame.TrimmedMessage{}, frame.ResultMessage{}, frame.FailedMessage{},
}

var roomMessages = []any{
	room.LobbyMessage{}, room.LinesMessage{}, room.AnswerMessage{}, room.PingMessage{},
	room.SnapshotMessage{}, room.TicksMessage{}, room.DifferenceMessage{}, room.StepsMessage{},
}

// node is the part of JSON Schema that our types need. It allows unknown properties, since fields get added.
type node struct {
	Dialect     string           `json:"$schema,omitempty"`
	Title       string           `json:"title,omitempty"`
	Description string           `json:"description,omitempty"`
	Ref         string           `json:"$ref,omitempty"`
	Type        string           `json:"type,omitempty"`
	Enum        []any            `json:"enum,omitempty"`
	Items       *node            `json:"items,omitempty"`
	Required    []string         `json:"required,omitempty"`
	Properties  map[string]*node `json:"properties,omitempty"`
	Values      *node            `json:"additionalProperties,omitempty"`
	OneOf       []*node          `json:"oneOf,omitempty"`
	Defs        map[string]*node `json:"$defs,omitempty"`
	// Length is that of an array which always has so many items, or 0.
	Length int `json:"-"`
}

func main() {
	for file, content := range generate() {
		if err := os.WriteFile(file, content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each generated file's content by its path.
func generate() map[string][]byte {
	watch := describe("WatchMessage", "a watch socket", messages)
	rooms := describe("RoomMessage", "a room's socket", roomMessages, room.Request{}, room.Listing{}, room.GameReplay{})
	return map[string][]byte{
		schemaPath:      indentedJSON(watch),
		typeScriptPath:  typeScript(watch, "watch.schema.json"),
		roomTypesPath:   typeScript(rooms, "room"),
		restTypesPath:   restTypes(watch),
		pythonPath:      python(watch),
		webRulesPath:    webRules(),
		pythonRulesPath: pythonRules(),
	}
}

// generatedNotice is the first line of a generated file, in a language whose comments begin with marker.
func generatedNotice(marker, origin string) string {
	return marker + " Code generated from " + origin + " by `go generate ./scripts/schema`. DO NOT EDIT.\n"
}

// describe returns the schema of a socket's messages, which also defines some other types.
func describe(title, socket string, messages []any, others ...any) *node {
	root := &node{
		Dialect:     "https://json-schema.org/draft/2020-12/schema",
		Title:       title,
		Description: "One message of " + socket + ". Clients ignore types and fields that they do not know.",
		Defs:        map[string]*node{},
	}
	// huma reads the struct tags here just as it does for the OpenAPI description.
	registry := huma.NewMapRegistry(refPrefix, huma.DefaultSchemaNamer)
	for _, message := range messages {
		root.OneOf = append(root.OneOf, fromHuma(registry.Schema(reflect.TypeOf(message), true, "")))
	}
	for _, other := range others {
		registry.Schema(reflect.TypeOf(other), true, "")
	}
	for name, schema := range registry.Map() {
		root.Defs[name] = fromHuma(schema)
	}
	return root
}

func fromHuma(schema *huma.Schema) *node {
	if schema == nil {
		return nil
	}
	n := &node{
		Description: schema.Description, Type: schema.Type, Enum: schema.Enum,
		Items: fromHuma(schema.Items), Required: schema.Required, Properties: map[string]*node{},
	}
	if schema.Ref != "" {
		n.Ref = refPrefix + path.Base(schema.Ref)
	}
	if schema.MinItems != nil && schema.MaxItems != nil && *schema.MinItems == *schema.MaxItems {
		n.Length = *schema.MinItems
	}
	for _, choice := range slices.Concat(schema.OneOf, schema.AnyOf) {
		n.OneOf = append(n.OneOf, fromHuma(choice))
	}
	for name, property := range schema.Properties {
		n.Properties[name] = fromHuma(property)
	}
	if values, ok := schema.AdditionalProperties.(*huma.Schema); ok {
		n.Values = fromHuma(values)
	}
	return n
}
