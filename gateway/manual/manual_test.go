package manual

import (
	"io/fs"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/docs"
)

func TestAPageGetsTheServersAddressesAndNoMarkupOfItsOwn(t *testing.T) {
	pages, err := Render(fstest.MapFS{
		"README.md": {Data: []byte("# Contents\n\n## Play\n\n- [The `gun`](gun.md): see [heat](gun.md#heat).\n")},
		"gun.md": {
			Data: []byte(
				"# The gun\n\n## A bot's `heat`\n\n[a](README.md) [b](gun.md#x) [c](#y) [d](https://example.org/e.md) " +
					"[the *code*](../battle/gun.go) ![f](images/f.png) <script>1</script>\n",
			),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	page := pages["/manual/gun"]
	for _, want := range []string{
		`href="/manual">a`, `href="/manual/gun#x">b`, `href="#y">c`, `href="https://example.org/e.md">d`,
		`<em title="battle/gun.go in gunheat's source">the <em>code</em></em>`, `src="/manual/images/f.png"`,
	} {
		if !strings.Contains(page.HTML, want) || strings.Contains(page.HTML, "<script") {
			t.Errorf("want %s and no script in %s", want, page.HTML)
		}
	}
	want := Page{
		"The gun",
		page.HTML,
		[]Link{{"A bot's heat", "#a-bots-heat"}},
		[]Chapter{{"Play", []Link{{"The gun", "/manual/gun"}}}},
	}
	if !reflect.DeepEqual(page, want) {
		t.Errorf("got %+v", page)
	}
}

func TestEveryPageIsInTheContentsAndEveryLinkFindsItsSection(t *testing.T) {
	pages, err := Render(docs.Files)
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]bool{Home: true}
	for _, chapter := range pages[Home].Chapters {
		for _, link := range chapter.Pages {
			listed[link.Href] = true
		}
	}
	for from, page := range pages {
		if !listed[from] || page.Title == "" {
			t.Errorf("%s needs a title, and a line in docs/%s", from, contentsFile)
		}
		for _, link := range regexp.MustCompile(`href="(/manual[^"#]*|)(?:#([^"]*))?"`).FindAllStringSubmatch(page.HTML, -1) {
			target, found := pages[link[1]]
			if link[1] == "" {
				target, found = page, true
			}
			if !found || link[2] != "" && !strings.Contains(target.HTML, ` id="`+link[2]+`"`) {
				t.Errorf("%s has %s, which leads nowhere", from, link[0])
			}
		}
		for _, image := range regexp.MustCompile(`<img src="/manual/([^"]*)"`).FindAllStringSubmatch(page.HTML, -1) {
			if _, err := fs.Stat(docs.Files, image[1]); err != nil {
				t.Errorf("%s: %v", from, err)
			}
		}
	}
}
