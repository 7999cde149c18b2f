//go:build linux

// Lossy runs a server and a client in two new network namespaces, and joins them by a link that delays every
// IP packet and loses some. The kernel's own TCP and UDP meet that loss. It ends when the client does.
//
//	unshare --map-root-user lossy -loss 0.05 -round-trip 60ms 'SERVER COMMAND' 'CLIENT COMMAND'
//
// Both commands find the server's IP address in $LOSSY_SERVER, and a description of the link in $LOSSY_LINK.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// These addresses are reserved for benchmarks, and exist only inside the two namespaces.
const serverIP, clientIP = "198.18.0.1", "198.18.0.2"

var (
	loss      = flag.Float64("loss", 0.05, "the share of packets that is lost, each way")
	roundTrip = flag.Duration("round-trip", 60*time.Millisecond, "the delay, both ways together")
)

func main() {
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("give the server's command and the client's")
	}
	if err := run(flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func run(serverCommand, clientCommand string) error {
	// A namespace belongs to a thread, and to the processes that the thread starts.
	runtime.LockOSThread()
	serverEnd, server, err := startAlone(serverIP, "exec "+serverCommand)
	if err != nil {
		return err
	}
	defer func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	}()
	clientEnd, client, err := startAlone(clientIP, clientCommand)
	if err != nil {
		return err
	}
	go relay(serverEnd, clientEnd)
	go relay(clientEnd, serverEnd)
	return client.Wait()
}

// startAlone moves this thread into a new namespace, whose only way out is the returned device, and starts a command.
func startAlone(ip, command string) (*os.File, *exec.Cmd, error) {
	if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
		return nil, nil, fmt.Errorf("make a network namespace: %w", err)
	}
	device, err := openTUN("lossy")
	if err != nil {
		return nil, nil, fmt.Errorf("make a TUN device: %w", err)
	}
	setUp := "ip link set lo up && ip address add " + ip + "/24 dev lossy && ip link set lossy up && " +
		"ip route add default dev lossy && "
	started := exec.Command("sh", "-c", setUp+command)
	link := fmt.Sprintf("%g%% loss each way and a round trip of %v", 100**loss, *roundTrip)
	started.Env = append(os.Environ(), "LOSSY_SERVER="+serverIP, "LOSSY_LINK="+link)
	started.Stdout = os.Stdout
	started.Stderr = os.Stderr
	started.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return device, started, started.Start()
}

func openTUN(name string) (*os.File, error) {
	request, err := unix.NewIfreq(name)
	if err != nil {
		return nil, err
	}
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	err = unix.IoctlIfreq(fd, unix.TUNSETIFF, request)
	return os.NewFile(uintptr(fd), name), err
}

// relay passes packets one way.
func relay(from, to *os.File) {
	type delayed struct {
		packet []byte
		due    time.Time
	}
	queue := make(chan delayed, 10_000)
	defer close(queue)
	go func() {
		for next := range queue {
			time.Sleep(time.Until(next.due))
			_, _ = to.Write(next.packet) // It fails only until the device is up.
		}
	}()
	for {
		packet := make([]byte, 1500)
		size, err := from.Read(packet)
		if err != nil {
			return
		}
		if rand.Float64() >= *loss {
			queue <- delayed{packet[:size], time.Now().Add(*roundTrip / 2)}
		}
	}
}
