// Package reference turns an OpenAPI description into one page, with no script and nothing from another host.
package reference

import (
	"cmp"
	_ "embed" // for the page and its style
	"fmt"
	"html/template"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// Style is the page's style sheet, which it asks for as docs.css.
//
//go:embed docs.css
var Style []byte

//go:embed page.html
var pageText string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"paragraphs": func(text string) []string { return strings.Split(text, "\n\n") },
	"operations": operations,
	"audience":   audience,
	"bounds":     bounds,
	"base":       path.Base,
	"has":        slices.Contains[[]string],
}).Parse(pageText))

// Write writes the page.
func Write(w io.Writer, description *huma.OpenAPI) error { return page.Execute(w, description) }

// operations lists those with a tag, by path.
func operations(description *huma.OpenAPI, tag string) (found []*huma.Operation) {
	for _, address := range slices.Sorted(maps.Keys(description.Paths)) {
		item := description.Paths[address]
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if op != nil && slices.Contains(op.Tags, tag) {
				found = append(found, op)
			}
		}
	}
	return found
}

// audience says who may call an operation.
func audience(op *huma.Operation) string {
	if len(op.Security) == 0 || len(op.Security[len(op.Security)-1]) == 0 {
		return "no sign-in needed"
	}
	return "needs " + cmp.Or(strings.Join(op.Security[0]["bearer"], ", "), "a token")
}

// bounds lists what a schema demands of a value, besides its type.
func bounds(s *huma.Schema) string {
	var parts []string
	note := func(format string, value any, given bool) {
		if given {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	note("one of %v", s.Enum, len(s.Enum) > 0)
	note("at least %v", valueOf(s.Minimum), s.Minimum != nil)
	note("at most %v", valueOf(s.Maximum), s.Maximum != nil)
	note("at least %v characters", valueOf(s.MinLength), s.MinLength != nil)
	note("at most %v characters", valueOf(s.MaxLength), s.MaxLength != nil)
	note("%v unless given", s.Default, s.Default != nil)
	return strings.Join(parts, ", ")
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
