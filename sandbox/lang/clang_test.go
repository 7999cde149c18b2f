package lang

import (
	"bytes"
	"testing"
)

const (
	cBot   = "#include \"gunheat.h\"\nvoid run(void) { ahead(100); }\n"
	cppBot = "#include \"gunheat.hpp\"\nstruct Bot : gunheat::Robot { void run() override { ahead(100); } };\nGUNHEAT_BOT(Bot)\n"
)

func TestClangMessages(t *testing.T) {
	checkMessages(t, []messageCase{
		{
			"syntax error",
			files{"mon robot é.c": "// é\nvoid run(void) { /* é */ int x = ; }"},
			"mon robot é.c:2:34: error: expected expression",
		},
		{"warning", files{"bot.c": "void run(void) {\n  int unused;\n}"}, "bot.c:2:7: warning: unused variable"},
		{
			"error in a header",
			files{"bot.c": `#include "lib/aim.h"`, "lib/aim.h": "\nint x = y;"},
			"lib/aim.h:2:9: error: use of undeclared identifier 'y'",
		},
		{
			"the machine's own header",
			files{"bot.c": "#include <linux/limits.h>"},
			"bot.c:1:10: error: 'linux/limits.h' file not found",
		},
		{
			"error in a library's header",
			files{"bot.c": "\n#include <signal.h>"},
			`bot.c:2:0: error: "wasm lacks signal support`,
		},
		{
			"error in a template",
			files{"bot.cpp": "#include <array>\nstd::array<int, 1> a;\nint x = std::get<2>(a);"},
			"bot.cpp:3:14: error: static assertion failed",
		},
		{
			"exceptions",
			files{"bot.cpp": "void f() { throw 1; }"},
			"bot.cpp:1:12: error: cannot use 'throw' with exceptions disabled: bots are built without",
		},
		{
			"undefined function",
			files{"bot.c": "\nvoid aim(void);\nvoid run(void) { aim(); }"},
			"bot.c:2:6: error: aim is used, but no file of the bot defines it",
		},
		{"two bots", files{"a.c": cBot, "b.c": cBot}, "b.c:2:6: error: run is defined in both a.c and b.c"},
		{
			"a main function",
			files{"bot.c": "\nint main(void) { return 0; }"},
			"bot.c:2:5: error: a bot has no main function",
		},
		{
			"mismatched declaration",
			files{"bot.c": "int aim(int);\nvoid run(void) { aim(1); }", "gun.c": "void aim(void) {}"},
			"gun.c:1:6: error: aim is declared with other parameters",
		},
		{
			"a name that reads as an option",
			files{"@options.c": cBot},
			"@options.c:0:0: error: the name of a source file",
		},
	})
}

func TestCAndCPPFilesLinkTogetherAndKeepTheirNames(t *testing.T) {
	t.Parallel()
	built := mustBuild(t, files{
		"src/bot.cpp": `#include "gunheat.hpp"
			#include "aim.h"
			struct Bot : gunheat::Robot { void run() override { ahead(lead_angle(getX())); } };
			GUNHEAT_BOT(Bot)`,
		"include/aim.h": `extern "C" double lead_angle(double);`,
		"src/aim.C":     "#include <math.h>\ndouble lead_angle(double class) { return sin(class); }",
	})
	if wasm := built.Module.Wasm; !bytes.Contains(wasm, []byte("lead_angle")) ||
		!bytes.Contains(wasm, []byte("/bot/src\x00")) ||
		bytes.Contains(wasm, []byte(".debug_info")) {
		t.Error("the module should have function names and lines, and no other debugging sections")
	}
}
