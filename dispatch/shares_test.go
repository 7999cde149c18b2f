package dispatch

import (
	"slices"
	"testing"
)

func TestFairShares(t *testing.T) {
	for name, c := range map[string]struct {
		demands []demand
		want    []int64
	}{
		"what fits is left alone":        {[]demand{{"a", 70}, {"b", 30}}, []int64{70, 30}},
		"only the large battle is cut":   {[]demand{{"a", 500}, {"b", 10}}, []int64{90, 10}},
		"two large battles get the same": {[]demand{{"a", 500}, {"b", 60}, {"c", 10}}, []int64{45, 45, 10}},
		"more battles win a user no more": {
			[]demand{{"a", 40}, {"a", 40}, {"a", 40}, {"b", 40}},
			[]int64{20, 20, 20, 40},
		},
		"a user's large battle spares their small one": {[]demand{{"a", 500}, {"a", 5}}, []int64{95, 5}},
	} {
		got := fairShares(c.demands, 100)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
