package storetest

import (
	"os"
	"syscall"
)

const (
	immediateShutdown = syscall.SIGQUIT
	nobody            = 65534
)

// unprivileged runs Postgres as nobody if we are root, which it refuses to be, and ends it with us.
func unprivileged() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: immediateShutdown}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return attributes
}

func handOver(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobody, nobody)
}
