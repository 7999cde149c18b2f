package main

import (
	"fmt"
	"strings"

	"github.com/gunheat/gunheat/sdk/abi"
	"github.com/gunheat/gunheat/sdk/botapi"
)

var cTypes = map[botapi.Type]string{
	botapi.None:      "void",
	botapi.Number:    "double",
	botapi.Integer:   "int",
	botapi.Bool:      "bool",
	botapi.Text:      "const char *",
	botapi.Message:   "const char *",
	botapi.Color:     "uint32_t",
	botapi.Condition: "Condition *",
	botapi.EventType: "EventType",
	botapi.Name:      "const char *",
	botapi.Bullet:    "Bullet",
	botapi.Status:    "RobotStatus",
}

func cDeclare(t botapi.Type, name string) string {
	return strings.Replace(cTypes[t]+" "+snake(name), "* ", "*", 1)
}

func cABI() string {
	var p page
	p.line("// %s\n#pragma once", notice)
	for i, constants := range [][]constant{layoutConstants, opConstants(), directiveConstants()} {
		p.line("\nenum {")
		for _, c := range constants {
			p.line("  GH_%s%s = %d,", []string{"", "OP_", "DO_"}[i], upperSnake(c.name), c.value)
		}
		p.line("};")
	}
	for _, c := range botapi.RulesConstants {
		p.line("\n/** %s */\n#define RULES_%s ((double)%s)", c.Doc, c.Name, literal(c.Value))
	}
	return p.String()
}

func cHeader() string {
	var p page
	p.line("// %s\n// Include gunheat.h, not this file.\n#pragma once\n\ntypedef enum {", notice)
	for _, e := range botapi.Events {
		p.line("  %s = %d,", upperSnake(e.Class), e.Type)
	}
	p.line("} EventType;")
	cRecord(
		&p,
		"Bullet",
		"A bullet, as it was when this was made. Its id is 0 if there is none.",
		botapi.BulletFields,
		"at",
	)
	cRecord(&p, "RobotStatus", "A tank's state on one tick.", botapi.StatusFields, "at")
	for _, e := range botapi.Events {
		cRecord(&p, e.Class, e.Doc, e.Fields, "")
		p.line("\n/** Define this to handle the event. */\nvoid %s(const %s *event);", snake(e.Handler), e.Class)
		if e.Getter != "" {
			p.line("\n/** Copies up to max of the queued events of this type, and returns how many. */")
			p.line("int get_%s(%s *events, int max);", snake(e.Getter), e.Class)
		}
	}
	p.line("\n/** An event of any type. */\ntypedef struct {\n  EventType type;\n  union {")
	for _, e := range botapi.Events {
		p.line("    %s %s;", e.Class, snake(e.Type.String()))
	}
	p.line("  };\n} AnyEvent;\n\n/** Copies up to max of the queued events, and returns how many. */\n" +
		"int get_all_events(AnyEvent *events, int max);")
	for _, g := range botapi.Getters {
		p.line("\n/** %s%s */", kindNote(g.Kind), respell(g.Doc, snake))
		p.line("static inline %s(void) { %s }", cDeclare(g.Type, getterName(g)), cGetterBody(g))
	}
	for i, calls := range [][]botapi.Call{botapi.Calls, botapi.GraphicsCalls} {
		for _, c := range calls {
			for _, v := range variants(c) {
				cCall(&p, v, []string{"", "graphics_"}[i])
			}
		}
	}
	return p.String()
}

func kindNote(kind abi.Kind) string {
	if kind == abi.Robot {
		return ""
	}
	return kind.String() + ": "
}

// getterName is the getter's name in Robocode, for languages that have no properties.
func getterName(g botapi.Getter) string {
	if g.Type == botapi.Bool {
		return "is" + pascal(g.Name)
	}
	return "get" + pascal(g.Name)
}

func cGetterBody(g botapi.Getter) string {
	read := "return " + cRead(g.Type, fmt.Sprint(g.Slot)) + ";"
	if slot := g.Slot - abi.Tank; slot == abi.Energy || slot == abi.GunHeat {
		return "gh_flush_shot(); " + read
	} else if g.Fresh {
		return "gh_flush(); " + read
	}
	return read
}

// cRecord writes a struct and its reader, which takes the record's slot or the event's text.
func cRecord(p *page, class, doc string, fields []botapi.Field, base string) {
	p.line("\n/** %s */\ntypedef struct {", respell(doc, snake))
	for _, f := range fields {
		p.line("  /** %s */\n  %s;", respell(f.Doc, snake), cDeclare(f.Type, f.Name))
	}
	p.line("} %s;\n", class)
	cReader(p, "static inline "+class+" gh_read_"+snake(class), "("+class+")", fields, base)
}

func cReader(p *page, head, cast string, fields []botapi.Field, base string) {
	param, offset := "__attribute__((unused)) const char *text", ""
	if base != "" {
		param, offset = "int "+base, base+" + "
	}
	p.line("%s(%s) {\n  return %s{", head, param, cast)
	for _, f := range fields {
		p.line("      %s,", cRead(f.Type, fmt.Sprint(offset, f.Slot)))
	}
	p.line("  };\n}")
}

// cRead serves C++ too, whose header declares readers and a Condition of the same names.
func cRead(t botapi.Type, slot string) string {
	word := "gh_block.words[" + slot + "]"
	switch t {
	case botapi.Integer:
		return "(int)" + word
	case botapi.Bool:
		return word + " != 0"
	case botapi.Name:
		return "gh_name(" + word + ")"
	case botapi.Message:
		return "text"
	case botapi.Condition:
		return "(Condition *)(uintptr_t)" + word
	case botapi.Bullet, botapi.Status:
		return "gh_read_" + snake(cTypes[t]) + "(" + slot + ")"
	}
	return word
}

func cCall(p *page, v variant, prefix string) {
	params := commas(v.Params, func(param botapi.Param) string { return cDeclare(param.Type, param.Name) })
	if params == "" {
		params = "void"
	}
	p.line("\n/** %s%s */", kindNote(v.Kind), respell(v.Doc, snake))
	p.line("static inline %s(%s) {", cDeclare(v.Returns, prefix+v.Name), params)
	for i, t := range v.texts() {
		p.line("  gh_write_text(%t, %s, strlen(%[2]s));", i > 0, snake(t.Name))
	}
	cRequest(p, "  ", v, snake, "(Bullet){0}", "%s")
	p.line("}")
}

// cRequest writes a call's request and result, in C or in C++.
func cRequest(p *page, indent string, v variant, spell func(string) string, noBullet, someBullet string) {
	args := v.arguments(func(param botapi.Param) string {
		switch param.Type {
		case botapi.Message:
			return "0"
		case botapi.Condition:
			return "(uintptr_t)" + spell(param.Name)
		case botapi.EventType:
			return "(int)" + spell(param.Name)
		}
		return spell(param.Name)
	})
	for _, arg := range args[:len(args)-1] {
		p.line("%sgh_order(GH_OP_ARG, %s);", indent, arg)
	}
	info := abi.Table[v.Op]
	request := fmt.Sprintf("gh_%s(GH_OP_%s, %s)", requestVerbs[info.Timing], upperSnake(info.Name), args[len(args)-1])
	switch v.Returns {
	case botapi.None:
		p.line("%s%s;", indent, request)
	case botapi.Bullet:
		p.line(
			"%sreturn %s != 0 ? %s : %s;",
			indent,
			request,
			fmt.Sprintf(someBullet, "gh_read_bullet(GH_ANSWER_BULLET)"),
			noBullet,
		)
	default:
		p.line("%sreturn (%s)%s;", indent, cTypes[v.Returns], request)
	}
}

func cEvents() string {
	var p page
	p.line("// %s\n#include \"gunheat.h\"\n\n// A handler that the bot does not define is null.\n"+
		"#pragma weak run\n#pragma weak on_paint", notice)
	for _, e := range botapi.Events {
		p.line("#pragma weak %s", snake(e.Handler))
	}
	p.line("\nstatic uint32_t handled(void) {\n  return (on_paint ? 1u << GH_DO_PAINT : 0)")
	for _, e := range botapi.Events {
		p.line("      | (%s ? 1u << %s : 0)", snake(e.Handler), upperSnake(e.Class))
	}
	p.line(`      ;
}

// This and gh_routine are weak so that GUNHEAT_BOT, in C++, can replace them.
__attribute__((weak)) bool gh_defines_bot(void) { return run != NULL; }

__attribute__((weak)) bool gh_routine(int directive, const char *text) {
  switch (directive) {
  case GH_DO_CREATE: gh_order(GH_OP_LISTEN, handled()); break;
  case GH_DO_RUN: run(); break;
  case GH_DO_PAINT: on_paint(); break;
  case GH_DO_TEST: {
    Condition *condition = %s;
    return condition->test(condition);
  }`, cRead(botapi.Condition, "GH_EVENT_CONDITION"))
	for _, e := range botapi.Events {
		p.line(
			"  case %s: {\n    %s event = gh_read_%s(text);\n    %s(&event);\n    break;\n  }",
			upperSnake(e.Class),
			e.Class,
			snake(e.Class),
			snake(e.Handler),
		)
	}
	p.line("  }\n  return false;\n}\n\nint get_all_events(AnyEvent *events, int max) {\n  int n = 0;\n" +
		"  for (; n < max && (events[n].type = (EventType)gh_ask(GH_OP_PEEK_EVENT, n)); n++) {\n" +
		"    switch (events[n].type) {")
	for _, e := range botapi.Events {
		p.line(
			"    case %s: events[n].%s = gh_read_%s(gh_keep_text()); break;",
			upperSnake(e.Class),
			snake(e.Type.String()),
			snake(e.Class),
		)
	}
	p.line("    }\n  }\n  return n;\n}")
	for _, e := range botapi.Events {
		if e.Getter != "" {
			p.line("\nint get_%s(%s *events, int max) {\n  int n = 0;\n"+
				"  for (int i = 0, type; n < max && (type = (int)gh_ask(GH_OP_PEEK_EVENT, i)); i++)",
				snake(e.Getter), e.Class)
			p.line(
				"    if (type == %s) events[n++] = gh_read_%s(gh_keep_text());\n  return n;\n}",
				upperSnake(e.Class),
				snake(e.Class),
			)
		}
	}
	return p.String()
}
