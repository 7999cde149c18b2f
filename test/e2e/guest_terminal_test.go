//go:build unix

package e2e_test

import (
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestAGuestAtATerminalLosesNothingUnasked(t *testing.T) {
	t.Parallel()
	nobody := serveWithDefaults(t).Client()
	ada := newTerminal(t, nobody.URL)
	ada.run(`gunheat login "$ARENA" --register --name ada; gunheat push bot.js`, "correct horse", 0, "")
	var session api.Session
	credentials := e2e.JSON{"name": "ada", "password": "correct horse"}
	nobody.Call(http.MethodPost, "/api/v1/sessions", credentials).Decode(http.StatusCreated, &session)
	script := e2e.NewClient(t, nobody.URL)
	script.Header.Set("Authorization", "Bearer "+session.Token)
	const beAGuest = `gunheat login "$ARENA" --guest; gunheat push bot.js`

	term := newTerminal(t, nobody.URL)
	term.run(beAGuest, "", 0, "")
	term.run("gunheat logout", "", 1, "with 1 bot, 1 message: keep it all")
	term.run("gunheat login --name ada --bring", "a wrong one", 1, "password is wrong")
	term.run("gunheat login --name ada --bring", "correct horse", 0, "the guest's is now bot-2.")

	term.run("gunheat logout; "+beAGuest, "", 0, "")
	term.run("gunheat login --token --bring --json", session.Token, 0, `"to": "bot-3"`)
	term.run("gunheat logout", "", 0, "still works elsewhere")

	term.run(beAGuest, "", 0, "")
	term.run("gunheat login --name ada --leave", "correct horse", 0, "Signing in leaves 1 bot, 1 message with guest-")
	term.run("gunheat logout; "+beAGuest+"; gunheat logout --leave", "", 0, "Signed out")
	term.run("gunheat login --guest; gunheat logout", "", 0, "Signed out")

	var list api.BotList
	script.Get("/api/v1/me/bots").Decode(http.StatusOK, &list)
	if len(list.Bots) != 3 {
		t.Errorf("the account has %+v", list.Bots)
	}
}
