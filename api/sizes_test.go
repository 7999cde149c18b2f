package api

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/store"
)

func TestAFileIsTextUnlessThatWouldMakeItMuchLonger(t *testing.T) {
	cases := map[string]bool{
		"":                                  true,
		"print('\x1b[31mred\x1b[0m')\r\n\f": true,
		strings.Repeat("\"\n\\", 1000):      true,
		strings.Repeat("戦車", 1000):          true,
		strings.Repeat("\x01", 1000):        false,
		strings.Repeat("\x01\n\n\n", 1000):  false,
		"a\x00":                             false,
		"caf\xe9":                           false,
	}
	for content, want := range cases {
		if isText([]byte(content)) != want {
			t.Errorf("%.40q is text: %v", content, !want)
		}
	}
}

func TestAPageOfLargeEntriesEndsEarlyAndLosesNone(t *testing.T) {
	const rows = 70
	fetch := func(page store.Page) (found []int, _ error) {
		after, _ := strconv.Atoi(page.After)
		for row := after + 1; row <= min(after+page.Limit, rows); row++ {
			found = append(found, row)
		}
		return found, nil
	}
	cases := []struct {
		limit, entryBytes int
		want              []int
	}{
		{50, 1, []int{50, 20}},
		{35, 1, []int{35, 35}},
		{200, maxPageBytes / 32, []int{32, 32, 6}},
	}
	for _, c := range cases {
		describe := func(row int) (string, string) { return strconv.Itoa(row), strings.Repeat("a", c.entryBytes) }
		var pages []int
		for paging := (Paging{Limit: c.limit}); paging.After != "" || pages == nil; {
			entries, more, err := readPage(paging, fetch, describe)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, len(entries))
			paging.After = more.Next
		}
		if !slices.Equal(pages, c.want) {
			t.Errorf("entries of %d bytes came in pages of %v, want %v", c.entryBytes, pages, c.want)
		}
	}
}
