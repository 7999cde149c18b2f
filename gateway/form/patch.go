package form

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1").Replace

// operations is the inside of an RFC 6902 patch, with a comma after each operation.
type operations []byte

// patch returns the JSON patch that turns one frame into another.
func patch(from, to object) []byte {
	var ops operations
	ops.compareObjects("", from, to)
	return fmt.Appendf(nil, "[%s]", bytes.TrimSuffix(ops, []byte(",")))
}

func (o *operations) set(op, path string, value any) {
	*o = fmt.Appendf(*o, `{"op":%q,"path":%s,"value":%s},`, op, encode(path), encode(value))
}

func (o *operations) remove(path string) {
	*o = fmt.Appendf(*o, `{"op":"remove","path":%s},`, encode(path))
}

// compare adds the operations for what differs at a path, or one that replaces it all if that is shorter.
func (o *operations) compare(path string, from, to any) {
	var parts, whole operations
	fromObject, wasObject := from.(object)
	toObject, isObject := to.(object)
	fromList, wasList := from.([]any)
	toList, isList := to.([]any)
	switch {
	case wasObject && isObject:
		parts.compareObjects(path, fromObject, toObject)
	case wasList && isList:
		parts.compareLists(path, fromList, toList)
	case wasObject || wasList || from != to:
		o.set("replace", path, to)
	}
	if len(parts) == 0 {
		return
	}
	whole.set("replace", path, to)
	// Some libraries cannot follow a path through an empty name.
	if len(whole) < len(parts) || strings.HasSuffix(path, "/") {
		parts = whole
	}
	*o = append(*o, parts...)
}

func (o *operations) compareObjects(path string, from, to object) {
	for _, name := range slices.Sorted(maps.Keys(from)) {
		if value, kept := to[name]; kept {
			o.compare(path+"/"+escapePointer(name), from[name], value)
		} else {
			o.remove(path + "/" + escapePointer(name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(to)) {
		if _, had := from[name]; !had {
			o.set("add", path+"/"+escapePointer(name), to[name])
		}
	}
}

func (o *operations) compareLists(path string, from, to []any) {
	for i, value := range to {
		if i < len(from) {
			o.compare(path+"/"+strconv.Itoa(i), from[i], value)
		} else {
			o.set("add", path+"/-", value)
		}
	}
	for i := len(from) - 1; i >= len(to); i-- {
		o.remove(path + "/" + strconv.Itoa(i))
	}
}
