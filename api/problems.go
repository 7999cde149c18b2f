package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// problem chooses the answer for an error. The text of an unexpected one goes only to the log.
func (a *API) problem(ctx context.Context, err error) error {
	if _, meant := errors.AsType[huma.StatusError](err); meant {
		return err
	}
	if name, ok := errors.AsType[*store.NameError](err); ok {
		if name.Taken {
			return huma.Error409Conflict(name.Reason)
		}
		return huma.Error422UnprocessableEntity(name.Reason)
	}
	if reason, ok := errors.AsType[impossible](err); ok {
		return huma.Error422UnprocessableEntity(string(reason))
	}
	if dispatch.Unavailable(err) || ctx.Err() != nil {
		return tryLater("the server cannot reach its database or its message bus just now: try again in a moment")
	}
	a.Log.Error("a request failed", "error", err)
	return huma.Error500InternalServerError("something went wrong in the server, and its log has the details")
}

func tryLater(detail string) error {
	return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable(detail), http.Header{"Retry-After": {"1"}})
}

// WriteProblem answers a request that no operation handles, as an operation's error would.
func (a *API) WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	err = a.problem(r.Context(), err)
	if extra, ok := errors.AsType[interface {
		error
		GetHeaders() http.Header
	}](err); ok {
		for name, values := range extra.GetHeaders() {
			w.Header()[name] = values
		}
	}
	problem, _ := errors.AsType[huma.StatusError](err)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // Only a client that has gone can make it fail.
}
