package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, generate := range outputs {
		committed, err := os.ReadFile(filepath.Join("..", "..", path))
		if err != nil || string(committed) != generate() {
			t.Errorf("%s is out of date (%v): run go run ./sdk/gen", path, err)
		}
	}
}
