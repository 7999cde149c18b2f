package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Compiling every library for another system takes minutes, so this checks types, and only our own functions' bodies.
func TestTheBinaryTypeChecksOnOtherSystems(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	parse := func(files *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
		if err == nil && !strings.HasPrefix(name, here) {
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok {
					function.Body = nil
				}
			}
		}
		return file, err
	}
	for _, system := range []string{"darwin", "windows"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.LoadAllSyntax, ParseFile: parse, Env: append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"),
		}, ".")
		if err != nil || len(loaded) != 1 || len(loaded[0].Imports) == 0 {
			t.Fatalf("%s: %v, %v", system, loaded, err)
		}
		for p := range packages.Postorder(loaded) {
			if strings.HasPrefix(p.PkgPath+"/", root) && len(p.Errors) > 0 {
				t.Errorf("%s: %v", system, p.Errors)
			}
		}
	}
}
