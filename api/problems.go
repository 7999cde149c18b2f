package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/refusal"
)

// HTTPStatus returns the status with which the API answers a kind of refusal.
func HTTPStatus(kind refusal.Kind) int {
	switch kind {
	case refusal.Malformed:
		return http.StatusBadRequest
	case refusal.SignedOut:
		return http.StatusUnauthorized
	case refusal.Forbidden:
		return http.StatusForbidden
	case refusal.NotFound:
		return http.StatusNotFound
	case refusal.Conflict:
		return http.StatusConflict
	case refusal.Invalid:
		return http.StatusUnprocessableEntity
	case refusal.TooMany:
		return http.StatusTooManyRequests
	case refusal.Unavailable:
		return http.StatusServiceUnavailable
	case refusal.Full:
		return http.StatusInsufficientStorage
	}
	return http.StatusInternalServerError
}

// problem chooses the answer for an error. One that already has an HTTP status stays as it is.
func (a *API) problem(ctx context.Context, err error) error {
	_, hasStatus := errors.AsType[huma.StatusError](err)
	if hasStatus {
		return err
	}
	refused := a.Gate.Explain(ctx, err)
	problem := huma.NewError(HTTPStatus(refused.Kind), refused.Reason)
	if refused.RetryAfter == 0 {
		return problem
	}
	return huma.ErrorWithHeaders(problem, http.Header{"Retry-After": {strconv.Itoa(refused.RetrySeconds())}})
}

// WriteProblem answers a request that no operation handles, as an operation's error would.
func (a *API) WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	err = a.problem(r.Context(), err)
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), extra.GetHeaders())
	}
	problem, _ := errors.AsType[huma.StatusError](err)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // Only a client that has gone can make it fail.
}
