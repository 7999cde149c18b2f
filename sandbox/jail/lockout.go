package jail

import (
	"encoding/json"
	"os/exec"
)

const (
	lockoutRole = "lockout"
	// lockoutVariable carries a Lockout to the child, whose arguments and input stay its own.
	lockoutVariable = "GUNHEAT_JAIL_LOCKOUT"
)

// Lockout keeps a long-running child of ours, and all that it starts, away from some files. It is
// looser than a Command's jail, since the child must find toolchains wherever they are installed.
//
// The child also loses what would lead back to those files: other processes, devices, descriptors
// that we inherited, Unix sockets, and most of root's capabilities. It keeps the network.
type Lockout struct {
	// Hide lists the files and folders that it may not read. It may read all else that exists as it starts.
	Hide []string
	// Read lists exceptions inside hidden folders.
	Read []string
	// Write lists the only folders that it may change. They must exist, and hold nothing that is hidden.
	Write []string
}

// Apply changes a command that runs this same binary, and has its environment set. Ask CanLockOut first.
func (l Lockout) Apply(command *exec.Cmd) {
	settings, err := json.Marshal(l)
	if err != nil {
		command.Err = err
	}
	command.Env = append(command.Env, roleVariable+"="+lockoutRole, lockoutVariable+"="+string(settings))
}
