// Package refusal is the one error for a request that was understood, and turned down.
//
// Code at any depth returns an Error, and the edge of the program translates its Kind: the API
// into an HTTP status, and a socket into a close code. Every other error is a fault of the server,
// and users are not shown its text.
package refusal

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// Kind says why a request was refused.
type Kind int

const (
	// Other is any reason that has no kind of its own, such as a fault in the server.
	Other Kind = iota
	// Malformed is a request that cannot be read.
	Malformed
	// Invalid is a request that can be read, but asks for something impossible.
	Invalid
	// SignedOut is a request whose token or ticket is missing, or no longer good.
	SignedOut
	// Forbidden is a request that this user may not make.
	Forbidden
	// NotFound is a request about something that does not exist, or that this user may not know of.
	NotFound
	// Conflict is a request that the present state rules out, such as one for a name that is taken.
	Conflict
	// TooMany is a request over a rate limit or a quota.
	TooMany
	// Unavailable is a request that the server cannot carry out just now.
	Unavailable
	// Full is a request for which the server has no room, until an admin makes some.
	Full

	// The kinds from here on end a member's stay in a room. See Kind.EndsStay.

	// Left follows the member's own request to leave.
	Left
	// RoomClosed is for every member of a room that no longer exists.
	RoomClosed
	// RoomFull is for a newcomer for whom there is no place.
	RoomFull
	// NotAdmitted is for a newcomer whom the host or the server did not let in.
	NotAdmitted
	// Kicked is for a member whom the host removed.
	Kicked
	// Replaced is for a socket whose member has opened a newer one.
	Replaced
	// Silent is for a member who has not been heard from for too long.
	Silent
	// Flooding is for a socket that sent far too many messages.
	Flooding
)

// EndsStay reports whether a refusal closes a member's socket, and does not just answer one request.
func (k Kind) EndsStay() bool {
	return k >= Left
}

// Error is a refusal.
type Error struct {
	Kind Kind
	// Reason is worded for whoever made the request.
	Reason string
	// RetryAfter is how long to wait before asking again. It is 0 if waiting does not help.
	RetryAfter time.Duration
}

func (e Error) Error() string {
	return e.Reason
}

// RetrySeconds is RetryAfter in whole seconds, rounded up.
func (e Error) RetrySeconds() int {
	return int(math.Ceil(e.RetryAfter.Seconds()))
}

// New returns a refusal.
func New(kind Kind, reason string) error {
	return Error{Kind: kind, Reason: reason}
}

// Newf returns a refusal with a formatted reason.
func Newf(kind Kind, format string, values ...any) error {
	return New(kind, fmt.Sprintf(format, values...))
}

// OverLimit refuses a request that is over a rate limit or a quota.
func OverLimit(wait time.Duration, reason string) error {
	return Error{Kind: TooMany, Reason: reason, RetryAfter: wait}
}

// TryLater refuses a request that may well succeed in a second.
func TryLater(reason string) error {
	return Error{Kind: Unavailable, Reason: reason, RetryAfter: time.Second}
}

// As returns the refusal that an error is or wraps.
func As(err error) (Error, bool) {
	return errors.AsType[Error](err)
}

// Is reports whether an error is or wraps a refusal of one of some kinds.
func Is(err error, kinds ...Kind) bool {
	refused, ok := As(err)
	return ok && slices.Contains(kinds, refused.Kind)
}
