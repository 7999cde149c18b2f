package main

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const pythonPath = "../../sdk/python/gunheat/client/frames.py"

const pythonHeader = `# Code generated from watch.schema.json by ` + "`go generate ./scripts/schema`" + `. DO NOT EDIT.
# ruff: noqa: E501
# fmt: off
"""The types of the watch socket. Positions are from the bottom-left corner, and angles are degrees clockwise from up."""

from __future__ import annotations

import dataclasses
from typing import Literal
`

var (
	capital        = regexp.MustCompile(`[A-Z]`)
	pythonScalars  = map[string]string{"integer": "int", "number": "float", "string": "str", "boolean": "bool"}
	pythonZeros    = map[string]string{"integer": "0", "number": "0.0", "string": `""`, "boolean": "False"}
	pythonKeywords = []string{"as", "class", "from", "in", "is", "pass", "with"}
)

// python declares one dataclass for each of the schema's definitions. An absent field has the value that Go left out.
func python(root *node) []byte {
	out := bytes.NewBufferString(pythonHeader)
	pointers := map[string]bool{}
	for _, message := range messages {
		findPointers(reflect.TypeOf(message), pointers)
	}
	for _, name := range slices.Sorted(maps.Keys(root.Defs)) {
		def := root.Defs[name]
		fmt.Fprintf(out, "\n\n@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)\nclass %s:\n", name)
		for _, field := range def.Required {
			writePythonField(out, field, pythonType(def.Properties[field]), def.Properties[field])
		}
		for _, field := range slices.Sorted(maps.Keys(def.Properties)) {
			n := def.Properties[field]
			if !slices.Contains(def.Required, field) {
				writePythonField(out, field, pythonType(n)+pythonDefault(root, n, pointers[name+"."+field]), n)
			}
		}
	}
	return out.Bytes()
}

// findPointers notes the fields whose absence means "none" and not zero, which the schema does not tell.
func findPointers(t reflect.Type, found map[string]bool) {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		found[t.Name()+"."+name] = field.Type.Kind() == reflect.Pointer
		findPointers(field.Type, found)
	}
}

func writePythonField(out *bytes.Buffer, name, declaration string, n *node) {
	name = strings.ToLower(capital.ReplaceAllString(name, "_$0"))
	if slices.Contains(pythonKeywords, name) {
		name += "_"
	}
	fmt.Fprintf(out, "    %s: %s\n", name, declaration)
	if n.Description != "" {
		fmt.Fprintf(out, "    \"\"%q\"\"\n", n.Description)
	}
}

func pythonDefault(root, n *node, pointer bool) string {
	hasNoZeroValue := n.Enum != nil || n.Ref != "" && len(root.Defs[pythonType(n)].Required) > 0
	switch {
	case pointer || hasNoZeroValue:
		return " | None = None"
	case n.Ref != "":
		return " = dataclasses.field(default_factory=lambda: " + pythonType(n) + "())"
	case n.Items != nil:
		return " = ()"
	case n.Values != nil:
		return " = dataclasses.field(default_factory=dict)"
	}
	return " = " + pythonZeros[n.Type]
}

func pythonType(n *node) string {
	switch {
	case n.Enum != nil:
		return "Literal[" + strings.ReplaceAll(typeOf(n), " | ", ", ") + "]"
	case n.Ref != "":
		return strings.TrimPrefix(n.Ref, refPrefix)
	case n.Items != nil:
		return "tuple[" + pythonType(n.Items) + ", ...]"
	case n.Values != nil:
		return "dict[str, " + pythonType(n.Values) + "]"
	}
	return pythonScalars[n.Type]
}
