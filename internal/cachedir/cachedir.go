// Package cachedir names the folder for what gunheat can make again: installed interpreters,
// finished builds and compiled code.
package cachedir

import (
	"fmt"
	"os"
	"path/filepath"
)

// Root is $GUNHEAT_CACHE_DIR, or else gunheat in the user's cache folder.
func Root() (string, error) {
	if dir := os.Getenv("GUNHEAT_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder (%w): set GUNHEAT_CACHE_DIR", err)
	}
	return filepath.Join(dir, "gunheat"), nil
}
