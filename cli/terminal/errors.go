package terminal

import (
	"context"
	"errors"
)

// ErrReported fails a command that has already told the user why.
var ErrReported = errors.New("already reported")

// Interruption says in plain words that the user has pressed Ctrl-C, if they have.
func Interruption(ctx context.Context) error {
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return nil
}
