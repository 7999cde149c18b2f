package jail

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

var auditArchitectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// forbidSockets keeps the calling thread, and what it executes, from opening a socket. Landlock alone
// lets multipath TCP through, and on most kernels UDP and the sockets that are files as well.
func forbidSockets() error {
	architecture, known := auditArchitectures[runtime.GOARCH]
	if !known {
		return fmt.Errorf("gunheat cannot filter system calls on %s", runtime.GOARCH)
	}
	const (
		load, equal, atLeast = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JGE
		// Offsets in the kernel's struct seccomp_data.
		callNumber, callArchitecture = 0, 4
		firstX32Call                 = 0x40000000
	)
	// Every jump is to the last instruction. Another architecture's calls have other numbers.
	filter := []unix.SockFilter{
		{Code: load, K: callArchitecture},
		{Code: equal, K: architecture, Jf: 5},
		{Code: load, K: callNumber},
		{Code: atLeast, K: firstX32Call, Jt: 3},
		{Code: equal, K: unix.SYS_SOCKET, Jt: 2},
		{Code: equal, K: unix.SYS_IO_URING_SETUP, Jt: 1}, // a ring can open sockets too
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return fmt.Errorf("forbid sockets: %w", errno)
	}
	return nil
}
