package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEditorOffersOnlyNamesThatItsSDKHas(t *testing.T) {
	comment := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|""".*?"""`)
	for language, files := range map[string]string{
		"javascript": "javascript/*.ts", "python": "python/gunheat/*.py", "c": "c/*.h", "cpp": "c*/*.h*", "go": "go/*.go", "rust": "rust/*.rs",
	} {
		defined := map[string]bool{}
		paths, _ := filepath.Glob("../" + files)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range regexp.MustCompile(`\w+`).FindAllString(comment.ReplaceAllString(string(text), ""), -1) {
				defined[name] = true
			}
		}
		for _, topic := range topics() {
			if name, _, _ := strings.Cut(topic.Spelled[language], "("); name != "" && !defined[name] {
				t.Errorf("the editor offers %s, and sdk/%s has no such name", name, language)
			}
		}
	}
}
