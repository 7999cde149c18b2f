package jail

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	kernel "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

var (
	// /proc shows any process's arguments, and /dev has the disks themselves.
	alwaysHidden    = []string{"/proc", "/dev"}
	harmlessDevices = []string{"/dev/zero", "/dev/random", "/dev/urandom"}
)

// CanLockOut says why a Lockout would not work on this machine, or returns nil.
func CanLockOut() error {
	if _, err := landlockVersion(); err != nil {
		return err
	}
	_, err := auditArchitecture()
	return err
}

// The child locks itself out, and then starts again with the same arguments.
func init() {
	if os.Getenv(roleVariable) != lockoutRole {
		return
	}
	// Confinement holds for one thread, and passes to what that thread executes.
	runtime.LockOSThread()
	var lockout Lockout
	exitIf(json.Unmarshal([]byte(os.Getenv(lockoutVariable)), &lockout), statusBroken)
	exitIf(os.Unsetenv(roleVariable), statusBroken)
	exitIf(os.Unsetenv(lockoutVariable), statusBroken)
	self, err := os.Executable()
	exitIf(err, statusBroken)
	lockout.Read = append(lockout.Read, self)
	exitIf(lockout.enforce(), statusBroken)
	exitIf(syscall.Exec(self, os.Args, os.Environ()), statusBroken)
}

func (l Lockout) enforce() error {
	mounts, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return err
	}
	hidden := withAliases(realPaths(slices.Concat(l.Hide, alwaysHidden)), parseMounts(string(mounts)))
	var readable []string
	for _, root := range realPaths(slices.Concat([]string{"/"}, l.Read, harmlessDevices)) {
		readable = append(readable, allBut(root, hidden)...)
	}
	writable, err := writeRules(l.Write)
	if err != nil {
		return err
	}
	config := landlock.V10.BestEffort()
	config.HandledAccessNet = 0
	ruleset, flags, err := config.NewRulesetFD(writable...)
	if err != nil {
		return err
	}
	for _, path := range readable {
		allowReading(ruleset, path)
	}
	if err := restrictSelf(ruleset, flags); err != nil {
		return err
	}
	if err := unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return fmt.Errorf("close inherited descriptors: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("give up capabilities: %w", err)
	}
	return forbidUnixSockets()
}

// allowReading ignores a path that is gone or cannot be reached, which then stays forbidden. It never
// follows a link, which somebody could have aimed at a hidden file.
func allowReading(ruleset int, path string) {
	file, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(file)
	const ofFile = kernel.AccessFSExecute | kernel.AccessFSReadFile
	rule := kernel.PathBeneathAttr{AllowedAccess: ofFile | kernel.AccessFSReadDir, ParentFd: file}
	if kernel.LandlockAddPathBeneathRule(ruleset, &rule, 0) != nil {
		// The path is not a folder. Checking that first could hang on a network mount that is gone.
		rule.AllowedAccess = ofFile
		_ = kernel.LandlockAddPathBeneathRule(ruleset, &rule, 0)
	}
}

// dropCapabilities leaves root only its rights over other users' files, which Landlock still bounds.
func dropCapabilities() error {
	const kept = 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	left := [2]unix.CapUserData{{Effective: held[0].Effective & kept, Permitted: held[0].Permitted & kept}}
	if left == held {
		return nil
	}
	return unix.Capset(&header, &left[0])
}
