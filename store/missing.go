package store

import "errors"

// MissingAs replaces ErrNotFound with another error, or with nil. It returns any other error as it is.
func MissingAs(err, instead error) error {
	if errors.Is(err, ErrNotFound) {
		return instead
	}
	return err
}
