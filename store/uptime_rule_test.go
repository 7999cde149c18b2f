package store

import "testing"

func TestOnlyUptimeIsCountedBack(t *testing.T) {
	const now, amount = 1000, 100
	for name, c := range map[string]struct {
		periods []uptimePeriod
		want    int64
	}{
		"a first start knows of no uptime":           {nil, 0},
		"the server has not run for long enough":     {[]uptimePeriod{{950, 1000}}, 0},
		"the server has always been up":              {[]uptimePeriod{{1, 1000}}, 900},
		"a restored backup stands where it was made": {[]uptimePeriod{{1, 400}}, 300},
		"the holidays are skipped":                   {[]uptimePeriod{{970, 1000}, {1, 400}}, 330},
		"two gateways count once":                    {[]uptimePeriod{{940, 1000}, {950, 990}, {930, 980}, {1, 400}}, 370},
		"a clock that was ahead adds nothing":        {[]uptimePeriod{{2000, 3000}, {950, 1500}}, 0},
	} {
		if got := countBack(c.periods, now, amount); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
