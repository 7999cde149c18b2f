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
		return 0, fmt.Errorf(
			"this kernel does not offer Landlock, which needs Linux 5.13 or later with lsm=landlock: %w",
			err,
		)
	}
	return version, nil
}

// confine restricts the calling thread to these paths, and to no sockets. Where the kernel can,
// it also forbids signals to other processes.
func confine(read, write []string) error {
	rules, err := writeRules(write)
	if err != nil {
		return err
	}
	for _, path := range slices.Concat(read, systemLibraries) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// If this kernel supports none of the rules, there is no rule set, and restrictSelf fails.
	ruleset, flags, err := landlock.V10.BestEffort().NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	if err := restrictSelf(ruleset, flags); err != nil {
		return err
	}
	return forbidSockets()
}

// writeRules allow changes in some folders, and output that is thrown away.
func writeRules(folders []string) ([]landlock.Rule, error) {
	version, err := landlockVersion()
	if err != nil {
		return nil, err
	}
	writable := landlock.RWDirs(folders...)
	if version >= 2 {
		// Landlock's first version lacks this right, and asking for it there would turn the whole rule set off.
		writable = writable.WithRefer()
	}
	return []landlock.Rule{writable, landlock.RWFiles(os.DevNull)}, nil
}

func restrictSelf(ruleset int, flags uint32) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("give up new privileges: %w", err)
	}
	if err := kernel.LandlockRestrictSelf(ruleset, flags); err != nil {
		return fmt.Errorf("enforce Landlock: %w", err)
	}
	return nil
}

// ownPath still leads to this program after an upgrade has replaced its file.
func ownPath() string { return "/proc/self/exe" }

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
