package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAnOperatorCapsSeatsAndRounds(t *testing.T) {
	user := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{Seats: 3, Rounds: 10}).Guest()
	walls := func(seats, rounds int) e2e.JSON {
		return e2e.JSON{"bots": slices.Repeat([]string{"sample/walls"}, seats), "rounds": rounds}
	}
	user.Play(walls(3, 10), 0)
	const tooManyRounds = "at most 10 rounds in a battle, not 11"
	tournament := e2e.JSON{"name": "Cup", "format": "knockout", "deadline": "2999-01-01T00:00:00Z", "rounds": 11}
	for _, c := range []struct {
		route string
		body  e2e.JSON
		says  string
	}{
		{"battles", walls(4, 10), "at most 3 tanks in a battle, not 4"},
		{"battles", walls(2, 11), tooManyRounds},
		{"batches", e2e.JSON{"battles": []e2e.JSON{walls(2, 11)}}, tooManyRounds},
		{"comparisons", e2e.JSON{"new": "sample/duck", "against": []string{"sample/walls"}, "rounds": 11}, tooManyRounds},
		{"tournaments", tournament, tooManyRounds},
	} {
		refused(t, user.Call(http.MethodPost, "/api/v1/"+c.route, c.body), http.StatusUnprocessableEntity, c.says)
	}
}

// A team gets its seats in a tournament or a comparison when no request is there to refuse. A quiet batch's battles
// are of the same kind, and need no Java compiler.
func TestTheCapOnSeatsHoldsForBattlesThatNoRequestChecked(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	local.MaxSeats = 2
	user := local.Gateway().Guest()
	local.Worker()
	const duck = "sample/duck"
	asked := e2e.JSON{"quiet": true, "battles": []e2e.JSON{shortBattle(duck, duck), shortBattle(duck, duck, duck)}}
	var batch struct{ Battles []struct{ ID string } }
	user.Call(http.MethodPost, "/api/v1/batches", asked).Decode(http.StatusCreated, &batch)
	user.Result(batch.Battles[0].ID)
	large := batch.Battles[1].ID
	e2e.Eventually(t, "the large battle ends", func() bool {
		return !slices.Contains([]string{store.Queued, store.Running}, user.Battle(large).State)
	})
	if ended := user.Battle(large); !strings.Contains(ended.Failure, "at most 2 tanks in a battle, not 3") {
		t.Errorf("the large battle is %s, with the failure %q", ended.State, ended.Failure)
	}
}
