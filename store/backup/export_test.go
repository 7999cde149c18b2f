package backup

// These take their migrations as an argument, so that a test can play another release.
var (
	WriteWith   = write
	RestoreWith = restore
)
