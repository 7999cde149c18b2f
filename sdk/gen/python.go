package main

import (
	"fmt"
	"strings"

	"github.com/gunheat/gunheat/sdk/abi"
	"github.com/gunheat/gunheat/sdk/botapi"
)

// pythonWidth is ruff's line length in pyproject.toml.
const pythonWidth = 120

var pythonTypes = map[botapi.Type]string{
	botapi.None:      "None",
	botapi.Number:    "float",
	botapi.Integer:   "int",
	botapi.Bool:      "bool",
	botapi.Text:      "str",
	botapi.Message:   "Any",
	botapi.Color:     "Color",
	botapi.Condition: "Condition",
	botapi.EventType: "type[events.Event] | str",
	botapi.Name:      "str",
	botapi.Bullet:    "Bullet",
	botapi.Status:    "RobotStatus",
}

// pythonDoc writes a docstring, over several lines if it must.
func pythonDoc(p *page, indent, doc string) {
	doc = strings.NewReplacer("Returns false", "Returns False", "or nothing if", "or None if").
		Replace(respell(doc, snake))
	line := indent + `"""`
	if len([]rune(line+doc))+3 <= pythonWidth {
		p.line(`%s%s"""`, line, doc)
		return
	}
	for i, word := range strings.Fields(doc) {
		switch {
		case len([]rune(line+word))+3 >= pythonWidth:
			p.line("%s", line)
			line = indent + word
		case i > 0:
			line += " " + word
		default:
			line += word
		}
	}
	p.line("%s\n%s\"\"\"", line, indent)
}

// pythonList writes a call or a signature on one line if it fits, and otherwise an item to a line.
func pythonList(p *page, indent, before string, items []string, after string) {
	if line := indent + before + strings.Join(items, ", ") + after; len(line) <= pythonWidth {
		p.line("%s", line)
		return
	}
	p.line("%s%s", indent, before)
	for _, item := range items {
		p.line("%s    %s,", indent, item)
	}
	p.line("%s%s", indent, after)
}

func pythonABI() string {
	var p page
	p.line("# %s\nfrom typing import Final", notice)
	for i, constants := range [][]constant{layoutConstants, opConstants(), directiveConstants()} {
		class := []string{"Layout", "Op", "Directive"}[i]
		p.line("\n\nclass %s:", class)
		for _, c := range constants {
			p.line("    %s: Final = %d", upperSnake(c.name), c.value)
		}
	}
	p.line("\n\nclass RuleConstants:")
	for _, c := range botapi.RulesConstants {
		p.line("    %s: Final[float] = %s", c.Name, literal(c.Value))
		pythonDoc(&p, "    ", c.Doc)
	}
	return p.String()
}

func pythonEvents() string {
	var p page
	p.line(`# %s
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ._block import names, words
from ._condition import Condition, condition_with_id
from ._values import read_message`, notice)
	pythonRecord(&p, "Bullet", "A bullet, as it was when this was made.", botapi.BulletFields)
	pythonReader(&p, "Bullet", botapi.BulletFields, "at")
	pythonRecord(&p, "RobotStatus", "A tank's state on one tick.", botapi.StatusFields)
	pythonReader(&p, "RobotStatus", botapi.StatusFields, "at")
	const commonFields = 2
	pythonRecord(&p, "Event", "Something that happened to a bot.", botapi.Events[0].Fields[:commonFields])
	for _, e := range botapi.Events {
		pythonRecord(&p, e.Class+"(Event)", e.Doc, e.Fields[commonFields:])
		pythonReader(&p, e.Class, e.Fields, "")
	}
	p.line("\n\nEVENT_TYPES: dict[type[Event], int] = {")
	for _, e := range botapi.Events {
		p.line("    %s: %d,", e.Class, e.Type)
	}
	p.line("}\n\nEVENT_READERS: dict[int, Callable[[], Event]] = {")
	for _, e := range botapi.Events {
		p.line("    %d: read_%s,", e.Type, snake(e.Class))
	}
	p.line("}\n\nHANDLER_NAMES = {\n    %d: \"on_paint\",", abi.Paint)
	for _, e := range botapi.Events {
		p.line("    %d: %q,", e.Type, snake(e.Handler))
	}
	p.line("}")
	return p.String()
}

func pythonRecord(p *page, class, doc string, fields []botapi.Field) {
	p.line("\n\n@dataclass(slots=True)\nclass %s:", class)
	pythonDoc(p, "    ", doc)
	for i, f := range fields {
		if i == 0 {
			p.line("")
		}
		p.line("    %s: %s", snake(f.Name), pythonTypes[f.Type])
		pythonDoc(p, "    ", f.Doc)
	}
}

func pythonReader(p *page, class string, fields []botapi.Field, base string) {
	param, offset := "", ""
	if base != "" {
		param, offset = base+": int", base+" + "
	}
	p.line("\n\ndef read_%s(%s) -> %s:", snake(class), param, class)
	values := mapped(fields, func(f botapi.Field) string { return pythonRead(f.Type, fmt.Sprint(offset, f.Slot)) })
	pythonList(p, "    ", "return "+class+"(", values, ")")
}

func pythonRead(t botapi.Type, slot string) string {
	word := "words[" + slot + "]"
	switch t {
	case botapi.Integer:
		return "int(" + word + ")"
	case botapi.Bool:
		return word + " != 0.0"
	case botapi.Name:
		return "names[int(" + word + ")]"
	case botapi.Message:
		return "read_message(" + word + ")"
	case botapi.Condition:
		return "condition_with_id(" + word + ")"
	case botapi.Bullet, botapi.Status:
		return "read_" + snake(pythonTypes[t]) + "(" + slot + ")"
	}
	return word
}
