package sdk_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/sdk/botapi"
)

var (
	comment    = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|""".*?"""`)
	identifier = regexp.MustCompile(`\w+`)
)

func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func identifiers(t *testing.T, folders ...string) map[string]bool {
	found := map[string]bool{}
	for _, folder := range folders {
		err := fs.WalkDir(os.DirFS("."), folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(path, "/.") || strings.Contains(path, "__pycache__") {
				return err
			}
			text, err := os.ReadFile(path)
			for _, name := range identifier.FindAllString(comment.ReplaceAllString(string(text), ""), -1) {
				found[plain(name)] = true
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func apiNames() []string {
	var names []string
	for _, c := range slices.Concat(botapi.Calls, botapi.GraphicsCalls) {
		names = append(names, c.Name)
	}
	for _, g := range botapi.Getters {
		names = append(names, g.Name)
	}
	fields := botapi.BulletFields
	for _, e := range botapi.Events {
		names, fields = append(names, e.Class, e.Handler), slices.Concat(fields, e.Fields)
		if e.Getter != "" {
			names = append(names, e.Getter)
		}
	}
	for _, f := range fields {
		names = append(names, f.Name)
	}
	for _, h := range slices.Concat(botapi.RobotHelpers, botapi.Functions, botapi.RulesFunctions, botapi.UtilsFunctions) {
		names = append(names, h.Name)
	}
	for _, c := range botapi.RulesConstants {
		names = append(names, c.Name)
	}
	return names
}

// The conformance suite shows that the calls behave alike; this, that none is missing.
func TestEverySDKOffersTheWholeAPI(t *testing.T) {
	for _, folder := range []string{"javascript", "python/gunheat", "c", "cpp", "go", "rust"} {
		found := identifiers(t, folder)
		// C paints through functions, and has no object to do it with.
		found["graphics"] = found["graphics"] || folder == "c"
		for _, name := range apiNames() {
			offered := func(prefix string) bool { return found[prefix+plain(strings.TrimPrefix(name, "get"))] }
			if !slices.ContainsFunc([]string{"", "get", "is", "graphics", "rulesget", "rules", "utils"}, offered) {
				t.Errorf("sdk/%s lacks %s", folder, name)
			}
		}
	}
}
