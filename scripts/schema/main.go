// Schema writes the JSON Schema of the watch socket's messages from package frame's types, and the
// client's TypeScript types for that socket and for a room's, and the Python client's dataclasses.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"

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

var messages = []any{frame.BattleMessage{}, frame.FramesMessage{}, frame.ResultMessage{}, frame.FailedMessage{}}

var roomMessages = []any{
	room.LobbyMessage{}, room.LinesMessage{}, room.AnswerMessage{}, room.PingMessage{},
	room.SnapshotMessage{}, room.TicksMessage{}, room.DifferenceMessage{},
}

// node is the part of JSON Schema that frames need. It allows unknown properties, since fields get added.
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
}

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each generated file's content by its path.
func generate() (map[string][]byte, error) {
	watch := describe("WatchMessage", "a watch socket", messages)
	rooms := describe("RoomMessage", "a room's socket", roomMessages, room.Request{}, room.Listing{})
	schema, err := json.MarshalIndent(watch, "", "  ")
	return map[string][]byte{
		schemaPath: append(schema, '\n'), typeScriptPath: typeScript(watch, "watch.schema.json"), roomTypesPath: typeScript(rooms, "room"),
		pythonPath: python(watch),
	}, err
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
		Description: schema.Description, Ref: schema.Ref, Type: schema.Type, Enum: schema.Enum,
		Items: fromHuma(schema.Items), Required: schema.Required, Properties: map[string]*node{},
	}
	for name, property := range schema.Properties {
		n.Properties[name] = fromHuma(property)
	}
	if values, ok := schema.AdditionalProperties.(*huma.Schema); ok {
		n.Values = fromHuma(values)
	}
	return n
}
