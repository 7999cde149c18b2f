package rooms_test

import (
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/test/e2e"
)

// checkDriversHistory checks that a user who only drove in a host's one battle finds it among their own,
// and can watch it while it is private.
func checkDriversHistory(t *testing.T, nobody, hostUser, driverUser *e2e.Client, token string) {
	t.Helper()
	battlesOf := func(user *e2e.Client) []api.BattleStatus {
		var list api.BattleList
		user.Get("/api/v1/me/battles").Decode(http.StatusOK, &list)
		return list.Battles
	}
	hosted := battlesOf(hostUser)
	if len(hosted) != 1 {
		t.Fatalf("the host's battles are %+v", hosted)
	}
	setVisibility := func(visibility string) {
		change := e2e.JSON{"visibility": visibility}
		hostUser.Call(http.MethodPatch, "/api/v1/battles/"+hosted[0].ID, change).Decode(http.StatusOK, nil)
	}
	setVisibility("private")
	driven := battlesOf(driverUser)
	if len(driven) != 1 || driven[0].WatchToken != token || driven[0].Mine {
		t.Errorf("the driver's battles are %+v", driven)
	}
	nobody.Get("/api/v1/watch/"+token).Decode(http.StatusNotFound, nil)
	nobody.Guest().Get("/api/v1/watch/"+token).Decode(http.StatusNotFound, nil)
	driverUser.Get("/api/v1/watch/"+token).Decode(http.StatusOK, nil)
	setVisibility("unlisted")
}
