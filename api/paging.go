package api

import (
	"encoding/json"
	"strconv"

	"github.com/gunheat/gunheat/store"
)

// Paging is the query of every list that can grow. A request type embeds it.
type Paging struct {
	After string `query:"after" maxLength:"100" doc:"The previous page's next."`
	Limit int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

// More is embedded in every page of a list.
type More struct {
	Next string `json:"next,omitempty" doc:"Ask again with this as after. The last page has none."`
}

// page returns the store's page for a request. It asks for one row more than the limit, so that cutPage can tell
// whether there is another page.
func (p Paging) page() store.Page { return store.Page{After: p.After, Limit: p.Limit + 1} }

// cutPage turns the rows that page asked for into a page's entries.
func cutPage[Row, Entry any](
	p Paging,
	rows []Row,
	describe func(Row) (id string, entry Entry),
) (entries []Entry, more More) {
	entries = make([]Entry, min(len(rows), p.Limit))
	for i := range entries {
		more.Next, entries[i] = describe(rows[i])
	}
	if len(rows) == len(entries) {
		more.Next = ""
	}
	return entries, more
}

const (
	// rowsAtOnce is how many rows readPage has in memory. One battle's result can take a megabyte.
	rowsAtOnce = 20
	// maxPageBytes is where readPage ends a page early.
	maxPageBytes = 2 << 20
)

// readPage is cutPage for rows that can be large. It fetches a few at a time.
func readPage[Row, Entry any](
	p Paging,
	fetch func(store.Page) ([]Row, error),
	describe func(Row) (id string, entry Entry),
) ([]Entry, More, error) {
	entries := []Entry{}
	size := 0
	after := p.After
	for {
		rows, err := fetch(store.Page{After: after, Limit: min(rowsAtOnce, p.Limit+1-len(entries))})
		if err != nil || len(rows) == 0 {
			return entries, More{}, err
		}
		for _, row := range rows {
			if len(entries) == p.Limit || size >= maxPageBytes {
				return entries, More{Next: after}, nil
			}
			id, entry := describe(row)
			text, err := json.Marshal(entry)
			if err != nil {
				return nil, More{}, err
			}
			entries = append(entries, entry)
			size += len(text)
			after = id
		}
	}
}

// cutRanking returns a page of a list whose order can change. Ids are of no use as a cursor there, so it counts
// rows instead.
func cutRanking[T any](p Paging, all []T) ([]T, More) {
	skipped, _ := strconv.Atoi(p.After) // Anything else means the first page.
	skipped = min(max(skipped, 0), len(all))
	end := skipped + p.Limit
	if end < len(all) {
		return all[skipped:end], More{Next: strconv.Itoa(end)}
	}
	return all[skipped:], More{}
}

type search struct {
	Paging
	Containing string `query:"q" maxLength:"100" doc:"Only those whose names contain this, in any case."`
}
