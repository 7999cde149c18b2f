// Gen writes each SDK's surface, and the reference pages, from package botapi.
// Run it from the repository's root: go run ./sdk/gen
package main

import (
	"log"
	"os"
)

// outputs maps each generated file to its generator.
var outputs = map[string]func() string{
	"sdk/javascript/abi.gen.ts":         javascriptABI,
	"sdk/javascript/events.gen.ts":      javascriptEvents,
	"sdk/javascript/robot.gen.ts":       javascriptRobot,
	"sdk/c/gunheat_abi.gen.h":           cABI,
	"sdk/c/gunheat_api.gen.h":           cHeader,
	"sdk/c/gunheat_events.gen.c":        cEvents,
	"sdk/cpp/gunheat_api.gen.hpp":       cppHeader,
	"sdk/go/abi.gen.go":                 goABI,
	"sdk/go/events.gen.go":              goEvents,
	"sdk/go/robot.gen.go":               goRobot,
	"sdk/rust/abi.gen.rs":               rustABI,
	"sdk/rust/events.gen.rs":            rustEvents,
	"sdk/rust/robot.gen.rs":             rustRobot,
	"sdk/python/gunheat/_abi_gen.py":    pythonABI,
	"sdk/python/gunheat/_events_gen.py": pythonEvents,
	"sdk/python/gunheat/_robot_gen.py":  pythonRobot,
	"web/src/studio/help.gen.json":      editorHelp,
	javaABIPath:                         javaABI,
	"docs/bot-api.md":                   reference,
	"docs/abi-tables.md":                abiTables,
}

func main() {
	for path, generate := range outputs {
		if err := os.WriteFile(path, []byte(generate()), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
