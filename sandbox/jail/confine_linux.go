package jail

import (
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	kernel "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// systemLibraries is what a dynamically linked program needs in order to start.
var systemLibraries = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/nix/store"}

func landlockVersion() (int, error) {
	version, err := kernel.LandlockGetABIVersion()
	if err != nil {
		return 0, fmt.Errorf("this kernel does not offer Landlock, which needs Linux 5.13 or later with lsm=landlock: %w", err)
	}
	return version, nil
}

// confine restricts the calling thread to these paths, and to no sockets. Where the kernel can,
// it also forbids signals to other processes.
func confine(read, write []string) error {
	version, err := landlockVersion()
	if err != nil {
		return err
	}
	writable := landlock.RWDirs(write...)
	if version >= 2 {
		// Asking the first version for this would turn the whole rule set off.
		writable = writable.WithRefer()
	}
	rules := []landlock.Rule{writable, landlock.RWFiles(os.DevNull)}
	for _, path := range slices.Concat(read, systemLibraries) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// If the best effort came to nothing, there is no rule set and restricting fails below.
	ruleset, flags, err := landlock.V10.BestEffort().NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("give up new privileges: %w", err)
	}
	if err := kernel.LandlockRestrictSelf(ruleset, flags); err != nil {
		return fmt.Errorf("enforce Landlock: %w", err)
	}
	return forbidSockets()
}

// ownPath still leads to this program after an upgrade has replaced its file.
func ownPath() string { return "/proc/self/exe" }

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
