package folder

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A bot can be suspended at any charge, and later go on in a folder that has become read-only.
func TestNothingChangesOnceAFolderIsReadOnly(t *testing.T) {
	for name, call := range map[string]func(*Session, *File){
		"writing to an open file": func(s *Session, open *File) { s.Write(open, []byte("x")) },
		"resizing an open file":   func(s *Session, open *File) { s.Resize(open, 1) },
		"truncating":              func(s *Session, open *File) { do(s, open.Folder, "write small 1") },
		"making a folder":         func(s *Session, open *File) { do(s, open.Folder, "mkdir a") },
		"removing":                func(s *Session, open *File) { do(s, open.Folder, "remove small") },
		"renaming":                func(s *Session, open *File) { do(s, open.Folder, "rename small a") },
	} {
		const mostCharges = 4
		for suspendedAt := range mostCharges {
			s, f := fixture()
			open, _ := s.Reach(f, "small", Write)
			state := func() []any { return []any{f.Paths(), f.Written()} }
			var before []any
			charges := 0
			s.Charge = func(int64) {
				if charges == suspendedAt {
					f.ReadOnly = true
					before = state()
				}
				charges++
			}
			call(s, open)
			if f.ReadOnly && !cmp.Equal(before, state()) {
				t.Errorf("%s changed the folder after charge %d", name, suspendedAt)
			}
		}
	}
}
