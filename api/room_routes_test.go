package api_test

import (
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func withRoom(_ *testing.T, w *world) {
	w.values["room"] = w.clients["owner"].OpenRoom(e2e.JSON{})
}

var roomRoutes = []routeCase{
	{route: "POST /rooms", want: withToken(201)},
	{route: "POST /rooms", body: e2e.JSON{"pace": 61}, want: withToken(422)},
	{route: "POST /rooms", body: e2e.JSON{"game": e2e.JSON{"name": "Coins"}}, want: withToken(201)},
	{route: "POST /rooms", body: e2e.JSON{"game": e2e.JSON{"name": "Coins", "step": 24}}, want: withToken(422)},
	{route: "GET /watch/{token}/game", want: everyone(404)},
	{route: "GET /rooms", want: everyone(200)},
	{route: "GET /me/rooms", want: withToken(200)},
	{route: "GET /rooms/{id}", values: map[string]string{"id": "{room}"}, want: everyone(200), prepare: withRoom},
	{route: "GET /rooms/{id}", values: map[string]string{"id": "{token}"}, want: everyone(404)},
}

func TestAUserInTwentyRoomsCannotOpenAnother(t *testing.T) {
	user := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Guest()
	for range 20 {
		user.OpenRoom(e2e.JSON{})
	}
	refused(t, user.Call(http.MethodPost, "/api/v1/rooms", nil), 429, "leave one first")
}
