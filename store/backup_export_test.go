package store

// These take their migrations as an argument, so that a test can play another release.
var (
	BackupWith  = backup
	RestoreWith = restore
)
