package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// typeScript declares the union of a socket's messages, and all the types that they use.
func typeScript(root *node, source string) []byte {
	var out bytes.Buffer
	out.WriteString(generatedNotice("//", source) + "\n")
	fmt.Fprintf(&out, "/** %s */\n%s", root.Description, declare("", "export type "+root.Title+" =", root))
	out.Write(interfaces(root.Defs))
	return out.Bytes()
}

// interfaces declares one interface for each definition, with its required fields first.
func interfaces(defs map[string]*node) []byte {
	var out bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(defs)) {
		def := defs[name]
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
	case n.Length > 0:
		return "[" + strings.Join(slices.Repeat([]string{typeOf(n.Items)}, n.Length), ", ") + "]"
	case n.Items != nil && len(n.Items.OneOf)+len(n.Items.Enum) > 1:
		return "(" + typeOf(n.Items) + ")[]"
	case n.Items != nil:
		return typeOf(n.Items) + "[]"
	case n.Values != nil:
		return "Record<string, " + typeOf(n.Values) + ">"
	case n.Type == "integer":
		return "number"
	case n.Type == "object":
		return "Record<string, unknown>"
	case n.Type == "":
		return "unknown"
	}
	return n.Type
}
