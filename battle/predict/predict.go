// Package predict is a room as one browser plays it.
package predict
