package api_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

const password = "correct horse"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}

func withBearer(t *testing.T, at *e2e.Client, token string) *e2e.Client {
	client := e2e.NewClient(t, at.URL)
	client.Header.Set("Authorization", "Bearer "+token)
	return client
}

// enter calls a route that answers with a session, and returns a client who has it.
func enter(t *testing.T, from *e2e.Client, path string, body e2e.JSON) *e2e.Client {
	t.Helper()
	var session api.Session
	from.Call(http.MethodPost, "/api/v1"+path, body).Decode(http.StatusCreated, &session)
	return withBearer(t, from, session.Token)
}

func account(t *testing.T, from *e2e.Client, name string) *e2e.Client {
	t.Helper()
	return enter(t, from, "/accounts", e2e.JSON{"name": name, "password": password})
}

func promote(t *testing.T, local *e2e.Local, name string) {
	t.Helper()
	user, err := local.Store.UserByName(t.Context(), name)
	check(t, err)
	_, err = local.Store.ChangeUser(t.Context(), user.ID, store.UserChange{Admin: new(true)})
	check(t, err)
}

// get demands a 200, and returns the answer.
func get[T any](t *testing.T, user *e2e.Client, path string) (value T) {
	t.Helper()
	user.Get("/api/v1"+path).Decode(http.StatusOK, &value)
	return value
}

func signIn(from *e2e.Client, name, password string) e2e.Answer {
	return from.Call(http.MethodPost, "/api/v1/sessions", e2e.JSON{"name": name, "password": password})
}
