package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/gunheat/gunheat/release"
)

// versionLine gives the release, the versions that decide how battles play, and the build.
func versionLine() string {
	build := runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
	// Go records the commit or the tag, where it knew one.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		build += ", from " + info.Main.Version
	}
	return fmt.Sprintf(
		"gunheat %s (rules %d, ABI %d, fuel prices %d; %s)",
		release.Version,
		versions.Rules,
		versions.ABI,
		versions.Fuel,
		build,
	)
}
