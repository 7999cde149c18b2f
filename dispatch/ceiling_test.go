package dispatch

import (
	"testing"

	"github.com/gunheat/gunheat/internal/diskfull"
	"github.com/gunheat/gunheat/store"
)

func TestCapacityOf(t *testing.T) {
	const gib = 1 << 30
	for _, c := range []struct {
		name                          string
		used, free, total, configured int64
		want                          Capacity
	}{
		{"a large disk keeps 2 GiB free", gib, 50 * gib, 100 * gib, 0, Capacity{gib, 48 * gib, 49 * gib, true}},
		{"a small disk keeps a tenth free", 100, 500, 1000, 0, Capacity{100, 450, 500, true}},
		{"a disk that others have filled leaves no room", 10, 20, 1000, 0, Capacity{10, 0, 0, true}},
		{"the operator's ceiling holds", 100, 500, 1000, 200, Capacity{100, 180, 200, false}},
		{"no ceiling is above what fits", 100, 500, 1000, 5000, Capacity{100, 540, 600, true}},
		{"Postgres has a default", 100, 0, 0, 0, Capacity{100, 19 * gib, 20 * gib, false}},
		{"Postgres takes the operator's word", 100, 0, 0, 5000, Capacity{100, 4500, 5000, false}},
	} {
		got := capacityOf(store.Size{Used: c.used, Disk: diskfull.Space{Total: c.total, Free: c.free}}, c.configured)
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
