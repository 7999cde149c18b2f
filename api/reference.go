package api

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/api/reference"
)

const introduction = "Sign in with Authorization: Bearer TOKEN, or from this server's own pages with its cookie. " +
	"POST /api/v1/guests gives a token.\n\n" +
	"Every error is an RFC 9457 problem whose detail names the cause. " +
	"After a 429 or a 503, wait for as many seconds as Retry-After says.\n\n" +
	"A list that can grow comes in pages: ask again with after set to the answer's next, until there is none. " +
	"Ignore fields that you do not know.\n\n" +
	"There are three WebSockets. /ws/watch/{token} sends a battle's frames, /ws/me sends the caller's mailbox, " +
	"and /ws/rooms/{id} joins a room."

// mountReference serves the OpenAPI description as a page.
func (a *API) mountReference(router chi.Router) {
	render := sync.OnceValues(func() ([]byte, error) {
		var page bytes.Buffer
		err := reference.Write(&page, a.huma.OpenAPI())
		return page.Bytes(), err
	})
	router.Get(prefix+"/docs", func(w http.ResponseWriter, r *http.Request) {
		page, err := render()
		if err != nil {
			a.WriteProblem(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page) // Only a client that has gone can make it fail.
	})
	router.Get(prefix+"/docs.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = w.Write(reference.Style)
	})
}
