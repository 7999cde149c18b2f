package form

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gunheat/gunheat/battle/frame"
)

// fields is the parts of an object to keep, by name. Nil keeps all of it.
type fields map[string]fields

// known is every field that a frame can have.
var known = fieldsOf(reflect.TypeFor[frame.Frame]())

func fieldsOf(t reflect.Type) fields {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	all := fields{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		all[name] = fieldsOf(field.Type)
	}
	return all
}

// parseFields reads a list such as "tick,tanks.x,tanks.y". seq is always kept, since a client resumes by it.
func parseFields(list string) (fields, error) {
	chosen := fields{"seq": nil}
	for path := range strings.SplitSeq(list, ",") {
		names := strings.Split(path, ".")
		if !known.has(names) {
			return nil, fmt.Errorf("a frame has no field %s", shortened(path))
		}
		chosen.add(names)
	}
	return chosen, nil
}

// shortened keeps a client's text within the 123 bytes of a close frame's reason.
func shortened(text string) string { return fmt.Sprintf("%.60s", fmt.Sprintf("%+q", text)) }

func (f fields) has(path []string) bool {
	inner, found := f[path[0]]
	return found && (len(path) == 1 || inner.has(path[1:]))
}

func (f fields) add(path []string) {
	inner, found := f[path[0]]
	switch {
	case len(path) == 1:
		f[path[0]] = nil
	case !found:
		f[path[0]] = fields{}
		f[path[0]].add(path[1:])
	case inner != nil:
		inner.add(path[1:])
	}
}

// prune removes the other fields from an object, or from each in a list.
func (f fields) prune(value any) {
	if f == nil {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, entry := range value {
			f.prune(entry)
		}
	case object:
		for name := range value {
			if inner, kept := f[name]; kept {
				inner.prune(value[name])
			} else {
				delete(value, name)
			}
		}
	}
}
