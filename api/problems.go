package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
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
	if reason, ok := errors.AsType[store.Refusal](err); ok {
		return huma.Error409Conflict(string(reason))
	}
	if errors.Is(err, store.ErrNotFound) {
		return huma.Error404NotFound("what this request is about has just been deleted")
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

// missingAs replaces the error of a row that does not exist.
func missingAs(err, instead error) error {
	if errors.Is(err, store.ErrNotFound) {
		return instead
	}
	return err
}

// explain returns the problem for an error, and the headers that go with it.
func (a *API) explain(ctx context.Context, err error) (problem huma.StatusError, header http.Header) {
	err = a.problem(ctx, err)
	if extra, ok := errors.AsType[interface {
		error
		GetHeaders() http.Header
	}](err); ok {
		header = extra.GetHeaders()
	}
	problem, _ = errors.AsType[huma.StatusError](err)
	return problem, header
}

// WriteProblem answers a request that no operation handles, as an operation's error would.
func (a *API) WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	problem, header := a.explain(r.Context(), err)
	maps.Copy(w.Header(), header)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // Only a client that has gone can make it fail.
}
