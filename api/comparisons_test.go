package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAComparisonIsToldTheServersOwnLimits(t *testing.T) {
	user := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Guest()
	start := func(opponents, maxBattles int) e2e.Answer {
		against := slices.Repeat([]string{"sample/duck"}, opponents)
		return user.Call(
			http.MethodPost,
			"/api/v1/comparisons",
			e2e.JSON{"new": "sample/duck", "against": against, "maxBattles": maxBattles},
		)
	}
	refused(t, start(21, 2000), 422, "1 to 20 opponents, not 21")
	refused(t, start(3, 8), 422, "from 12, which is 4 for each opponent, to 5000, not 8")
}
