package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// typeScript declares one interface for each of the schema's definitions.
func typeScript(root *node, source string) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "// Code generated from %s by `go generate ./scripts/schema`. DO NOT EDIT.\n\n", source)
	fmt.Fprintf(&out, "/** %s */\n%s", root.Description, declare("", "export type "+root.Title+" =", root))
	for _, name := range slices.Sorted(maps.Keys(root.Defs)) {
		def := root.Defs[name]
		fmt.Fprintf(&out, "\nexport interface %s {\n", name)
		for _, field := range def.Required {
			writeField(&out, field, def.Properties[field])
		}
		for _, field := range slices.Sorted(maps.Keys(def.Properties)) {
			if !slices.Contains(def.Required, field) {
				writeField(&out, field+"?", def.Properties[field])
			}
		}
		out.WriteString("}\n")
	}
	return out.Bytes()
}

func writeField(out *bytes.Buffer, name string, field *node) {
	if field.Description != "" {
		fmt.Fprintf(out, "  /** %s */\n", field.Description)
	}
	out.WriteString(declare("  ", name+":", field))
}

// declare breaks a union that is too long for its line, as Biome would.
func declare(indent, head string, n *node) string {
	const lineWidth = 120
	if line := indent + head + " " + typeOf(n) + ";"; len(line) <= lineWidth {
		return line + "\n"
	}
	if below := indent + "  " + typeOf(n) + ";"; len(below) <= lineWidth {
		return indent + head + "\n" + below + "\n"
	}
	return indent + head + strings.ReplaceAll(" | "+typeOf(n), " | ", "\n"+indent+"  | ") + ";\n"
}

func typeOf(n *node) string {
	var choices []string
	for _, choice := range n.OneOf {
		choices = append(choices, typeOf(choice))
	}
	for _, value := range n.Enum {
		choices = append(choices, fmt.Sprintf("%q", value))
	}
	switch {
	case choices != nil:
		return strings.Join(choices, " | ")
	case n.Ref != "":
		return strings.TrimPrefix(n.Ref, refPrefix)
	case n.Items != nil:
		return typeOf(n.Items) + "[]"
	case n.Values != nil:
		return "Record<string, " + typeOf(n.Values) + ">"
	case n.Type == "integer":
		return "number"
	}
	return n.Type
}
