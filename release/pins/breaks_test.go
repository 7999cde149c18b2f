//go:build unix

package pins

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

type object = map[string]any

// flow is the way that a value goes. What a server takes may only widen, and what it gives may only grow.
type flow int

const (
	taken flow = iota
	given
)

// A comparison finds the changes between two documents that would break a program written for the old one.
type comparison struct {
	old, now object
	// entered holds the references that are being compared, since a schema may hold itself.
	entered map[string]bool
	breaks  []string
}

func frameBreaks(old, now object) []string {
	c := comparison{old: old, now: now, entered: map[string]bool{}}
	c.schema("message", given, old, now)
	return c.breaks
}

func apiBreaks(old, now object) []string {
	c := comparison{old: old, now: now, entered: map[string]bool{}}
	for path, methods := range field(old, "paths") {
		for method := range methods.(object) {
			c.operation(
				strings.ToUpper(method)+" "+path,
				field(old, "paths", path, method),
				field(now, "paths", path, method),
			)
		}
	}
	return c.breaks
}

// field is the object at the end of a path of names, or nil.
func field(value any, names ...string) object {
	o, _ := value.(object)
	if len(names) == 0 {
		return o
	}
	return field(o[names[0]], names[1:]...)
}

// list reads a value that may be missing, single or an array.
func list(value any) []any {
	if values, ok := value.([]any); ok || value == nil {
		return values
	}
	return []any{value}
}

func (c *comparison) breaksIf(broken bool, place, format string, args ...any) bool {
	if broken {
		c.breaks = append(c.breaks, place+" "+fmt.Sprintf(format, args...))
	}
	return broken
}

func (c *comparison) operation(place string, old, now object) {
	if c.breaksIf(now == nil, place, "is gone") {
		return
	}
	c.breaksIf(old["operationId"] != now["operationId"], place, "has another operationId")
	for _, way := range waysIn(old) {
		c.breaksIf(
			!slices.ContainsFunc(
				waysIn(now),
				func(w any) bool { return len(field(w)) == 0 || reflect.DeepEqual(w, way) },
			),
			place,
			"no longer admits %v",
			way,
		)
	}
	c.schema(place+": parameters", taken, parameters(old), parameters(now))
	c.breaksIf(
		field(now, "requestBody")["required"] == true && field(old, "requestBody")["required"] != true,
		place,
		"now needs a body",
	)
	c.content(place+": body", taken, field(old, "requestBody"), field(now, "requestBody"))
	for status, answer := range field(old, "responses") {
		if !c.breaksIf(field(now, "responses", status) == nil, place, "no longer answers %s", status) {
			c.content(place+": "+status, given, field(answer), field(now, "responses", status))
		}
	}
}

// waysIn lists an operation's security requirements. An empty one admits anybody.
func waysIn(operation object) []any {
	if ways := list(operation["security"]); len(ways) > 0 {
		return ways
	}
	return []any{object{}}
}

// parameters describes an operation's as one object, to which the rules of a body apply.
func parameters(operation object) object {
	properties, required := object{}, []any{}
	for _, parameter := range list(operation["parameters"]) {
		p := field(parameter)
		name := fmt.Sprint(p["in"], ".", p["name"])
		if properties[name] = p["schema"]; p["required"] == true {
			required = append(required, name)
		}
	}
	return object{"properties": properties, "required": required}
}

func (c *comparison) content(place string, f flow, old, now object) {
	for mediaType, media := range field(old, "content") {
		if !c.breaksIf(field(now, "content", mediaType) == nil, place, "is no longer %s", mediaType) {
			c.schema(place, f, field(media, "schema"), field(now, "content", mediaType, "schema"))
		}
	}
}

func resolve(document, schema object) object {
	if ref, ok := schema["$ref"].(string); ok {
		return field(document, strings.Split(ref, "/")[1:]...)
	}
	return schema
}

func (c *comparison) schema(place string, f flow, old, now object) {
	if ref, ok := old["$ref"].(string); ok {
		if c.entered[ref] {
			return
		}
		c.entered[ref] = true
		defer delete(c.entered, ref)
	}
	old, now = resolve(c.old, old), resolve(c.now, now)
	if old == nil {
		return
	}
	narrow, wide := list(old["type"]), list(now["type"])
	if f == given {
		narrow, wide = wide, narrow
	}
	c.breaksIf(!typesFit(narrow, wide), place, "was %v, and is %v", old["type"], now["type"])
	c.breaksIf(old["format"] == "date-time" && now["format"] != "date-time", place, "is no longer a time")
	// A value that is no longer given has most likely been renamed, so this holds both ways.
	for _, value := range list(old["enum"]) {
		c.breaksIf(
			now["enum"] != nil && !slices.Contains(list(now["enum"]), value),
			place,
			"can no longer be %v",
			value,
		)
	}
	if f == taken {
		c.limits(place, old, now)
	}
	c.properties(place, f, old, now)
	for _, inner := range []string{"items", "additionalProperties"} {
		c.schema(place+"[]", f, field(old, inner), field(now, inner))
	}
	for _, choice := range []string{"oneOf", "anyOf"} {
		for _, alternative := range list(old[choice]) {
			c.closest(place, f, field(alternative), list(now[choice]))
		}
	}
}

// typesFit reports whether every value of the narrow types is of the wide ones. No type at all is any.
func typesFit(narrow, wide []any) bool {
	outside := func(t any) bool {
		return !slices.Contains(wide, t) && (t != "integer" || !slices.Contains(wide, "number"))
	}
	return len(wide) == 0 || len(narrow) > 0 && !slices.ContainsFunc(narrow, outside)
}

func (c *comparison) limits(place string, old, now object) {
	for name, value := range now {
		was, had := old[name].(float64)
		limit, _ := value.(float64)
		switch name {
		case "minimum", "exclusiveMinimum", "minLength", "minItems":
			c.breaksIf(!had || limit > was, place, "has a tighter %s", name)
		case "maximum", "exclusiveMaximum", "maxLength", "maxItems":
			c.breaksIf(!had || limit < was, place, "has a tighter %s", name)
		case "pattern":
			c.breaksIf(value != old[name], place, "has another pattern")
		case "enum":
			c.breaksIf(old[name] == nil, place, "now takes only %v", value)
		}
	}
	c.breaksIf(
		old["default"] != nil && !reflect.DeepEqual(old["default"], now["default"]),
		place,
		"has another default",
	)
}

func (c *comparison) properties(place string, f flow, old, now object) {
	was, is := field(old, "properties"), field(now, "properties")
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if !c.breaksIf(is[name] == nil, place+"."+name, "is gone") {
			c.breaksIf(f == given && requires(old, name) && !requires(now, name), place+"."+name, "may now be left out")
			c.schema(place+"."+name, f, field(was[name]), field(is[name]))
		}
	}
	for name := range is {
		c.breaksIf(f == taken && requires(now, name) && !requires(old, name), place+"."+name, "is now required")
	}
}

func requires(schema object, name string) bool {
	return slices.Contains(list(schema["required"]), any(name))
}

// closest reports how an old alternative differs from its namesake, or else from the new one that is most like it.
func (c *comparison) closest(place string, f flow, old object, alternatives []any) {
	if i := slices.IndexFunc(alternatives, func(now any) bool { return reflect.DeepEqual(now, any(old)) }); i >= 0 {
		alternatives = alternatives[i : i+1]
	}
	fewest := []string{place + " has lost its alternatives"}
	for i, now := range alternatives {
		trial := comparison{old: c.old, now: c.now, entered: c.entered}
		if trial.schema(place, f, old, field(now)); i == 0 || len(trial.breaks) < len(fewest) {
			fewest = trial.breaks
		}
	}
	c.breaks = append(c.breaks, fewest...)
}
