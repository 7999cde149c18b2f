//go:build !linux

package database

import "syscall"

// limitSilence leaves it to the system how long unacknowledged data is sent again.
func limitSilence(string, string, syscall.RawConn) error { return nil }
