package jail

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

var auditArchitectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

const (
	load    = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	equal   = unix.BPF_JMP | unix.BPF_JEQ
	atLeast = unix.BPF_JMP | unix.BPF_JGE
	// Offsets in the kernel's struct seccomp_data.
	callNumber        = 0
	callArchitecture  = 4
	callFirstArgument = 16
	// firstX32Call begins the numbers of the x32 ABI, which has socket calls of its own.
	firstX32Call = 0x40000000
)

func auditArchitecture() (uint32, error) {
	architecture, known := auditArchitectures[runtime.GOARCH]
	if !known {
		return 0, fmt.Errorf("gunheat cannot filter system calls on %s", runtime.GOARCH)
	}
	return architecture, nil
}

// forbidSockets keeps the calling thread, and what it executes, from opening a socket. Landlock alone
// lets multipath TCP through, and on most kernels UDP and the sockets that are files as well.
func forbidSockets() error { return forbidFamilies(atLeast, 0) }

// forbidUnixSockets leaves only the network. Postgres, systemd and Docker all take a Unix socket's
// caller for the user that it runs as, and ask for no password.
func forbidUnixSockets() error { return forbidFamilies(equal, unix.AF_UNIX) }

// forbidFamilies refuses each socket whose address family passes a comparison with a number.
func forbidFamilies(comparison uint16, family uint32) error {
	architecture, err := auditArchitecture()
	if err != nil {
		return err
	}
	// Every jump is to one of the last two instructions. Another architecture's calls have other numbers.
	filter := []unix.SockFilter{
		{Code: load, K: callArchitecture},
		{Code: equal, K: architecture, Jf: 7},
		{Code: load, K: callNumber},
		{Code: atLeast, K: firstX32Call, Jt: 5},
		{Code: equal, K: unix.SYS_IO_URING_SETUP, Jt: 4}, // a ring can open sockets too
		{Code: equal, K: unix.SYS_SOCKET, Jf: 2},
		{Code: load, K: callFirstArgument},
		{Code: comparison, K: family, Jt: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(
		unix.SYS_PRCTL,
		unix.PR_SET_SECCOMP,
		unix.SECCOMP_MODE_FILTER,
		uintptr(unsafe.Pointer(&program)),
	)
	if errno != 0 {
		return fmt.Errorf("forbid sockets: %w", errno)
	}
	return nil
}
