package diskfull

// Space is a disk's size in bytes, and how much more this user may put on it.
type Space struct{ Total, Free int64 }
