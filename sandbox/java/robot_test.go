package java

import "testing"

func TestOnlyRobotsOfOldReleasesAreSparedEmptyDataFiles(t *testing.T) {
	for version, want := range map[string]bool{
		"": true, "unknown": true, "1.8.2.0": true, "1.9": true, "1.11.1": true,
		"1.0.6": false, "1.6.1 Beta": false, "1.8": false, "1.8.1.0": false,
	} {
		if got := getsEmptyDataFiles(version); got != want {
			t.Errorf("%q: got %v, want %v", version, got, want)
		}
	}
}
