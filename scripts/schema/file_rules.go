package main

import (
	"encoding/json"
	"fmt"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	webRulesPath    = "../../web/src/files/rules.gen.ts"
	pythonRulesPath = "../../sdk/python/gunheat/client/_file_rules_gen.py"
)

// webRules is the whole definition of a bot's files, which the studio needs before it has uploaded any.
func webRules() []byte {
	header := generatedNotice("//", "internal/source") + "\n// biome-ignore format: generated\nexport const rules = "
	return append([]byte(header), indentedJSON(source.FileRules())...)
}

// pythonRules is the part of that definition that packing a folder needs.
func pythonRules() []byte {
	rules := source.FileRules()
	out := []byte(generatedNotice("#", "internal/source") + "# fmt: off\n")
	constants := []struct {
		name  string
		value any
	}{
		{"CLUTTER_NAMES", rules.ClutterNames},
		{"CLUTTER_ENDINGS", rules.ClutterEndings},
		{"TOOL_FOLDER_MARKS", rules.ToolFolderMarks},
		{"OUTPUT_FOLDERS", rules.OutputFolders},
		{"MAX_UPLOAD_BYTES", rules.MaxUploadBytes},
		{"MAX_UNPACKED_BYTES", rules.MaxUnpackedBytes},
	}
	for _, constant := range constants {
		// JSON's strings, numbers, lists and objects are also Python's.
		out = fmt.Appendf(out, "%s = %s", constant.name, indentedJSON(constant.value))
	}
	return out
}

func indentedJSON(value any) []byte {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		panic(err) // The generator's own types always encode.
	}
	return append(encoded, '\n')
}
