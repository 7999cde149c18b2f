package store

import "github.com/gunheat/gunheat/internal/storable"

// Page is a part of a list that is ordered by id, and so by age.
type Page struct {
	// After is the id of the last row that the caller has, or empty for the first page.
	After string
	Limit int
}

// after is the bound of a list with the oldest first.
func (p Page) after() string { return storable.Text(p.After) }

// before is the bound of a list with the newest first. Every id sorts before "z" in any collation.
func (p Page) before() string {
	if p.After == "" {
		return "z"
	}
	return storable.Text(p.After)
}
