package main

import (
	"bytes"
	"fmt"
	"log/slog"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/api"
)

const restTypesPath = "../../sdk/client/src/rest-types.ts"

// restTypes declares the schemas of the OpenAPI description in TypeScript.
// Those that the watch socket has too are imported from its file.
func restTypes(watch *node) []byte {
	description := api.Mount(chi.NewRouter(), api.Config{Log: slog.Default()}).Description()
	own := map[string]*node{}
	var shared []string
	for name, schema := range description.Components.Schemas.Map() {
		def := fromHuma(schema)
		if reflect.DeepEqual(def, watch.Defs[name]) {
			shared = append(shared, name)
		} else {
			own[name] = def
		}
	}
	declarations := interfaces(own)

	var imported []string
	for _, name := range slices.Sorted(slices.Values(shared)) {
		if regexp.MustCompile(`: ` + name + `\b`).Match(declarations) {
			imported = append(imported, name)
		}
	}
	var out bytes.Buffer
	out.WriteString(generatedNotice("//", "the OpenAPI description"))
	fmt.Fprintf(&out, "\nimport type { %s } from \"./frames.ts\";\n", strings.Join(imported, ", "))
	out.Write(declarations)
	return out.Bytes()
}
