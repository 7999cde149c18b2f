package java_test

import "testing"

func TestTheLibraryWorksAsOnAJVM(t *testing.T) { sameAsOnAJVM(t, "library", "17") }
