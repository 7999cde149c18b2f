package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var localLink = regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)

func TestEveryPageIsLinkedAndEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	linked := map[string]bool{}
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range localLink.FindAllStringSubmatch(string(text), -1) {
			target := filepath.Join(filepath.Dir(page), link[1])
			if _, err := os.Stat(target); err != nil && !strings.HasPrefix(link[1], "/") {
				t.Errorf("%s links to %s, which is not there", page, link[1])
			}
			linked[target] = true
		}
	}
	for _, page := range pages {
		if !linked[page] {
			t.Errorf("nothing links to %s", page)
		}
	}
}
