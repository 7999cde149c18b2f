package jail

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const attemptsVariable = "GUNHEAT_TEST_ATTEMPTS"

// attempt does one thing such as "read:PATH".
func attempt(what string) error {
	verb, path, _ := strings.Cut(what, ":")
	switch verb {
	case "read":
		_, err := os.ReadFile(path)
		return err
	case "write":
		return os.WriteFile(path, nil, 0o600)
	}
	connection, err := net.Dial(verb, path)
	if err != nil {
		return err
	}
	return connection.Close()
}

func TestALockedOutChildReachesOnlyWhatItMay(t *testing.T) {
	// The child is this same test.
	if attempts := os.Getenv(attemptsVariable); attempts != "" {
		for _, what := range strings.Fields(attempts) {
			fmt.Println(what, attempt(what) == nil)
		}
		return
	}
	t.Chdir(t.TempDir())
	for _, path := range []string{"data/secret", "data/tools/rustc", "data/cache/built", "beside/file", "password"} {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("data", "link"); err != nil {
		t.Fatal(err)
	}
	listen := func(network, address string) string {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		return network + ":" + listener.Addr().String()
	}
	allowed := []string{
		"read:beside/file", "read:data/tools/rustc", "write:data/cache/new", listen("tcp", "127.0.0.1:0"),
	}
	forbidden := []string{
		"read:data/secret", "read:link/secret", "read:password", fmt.Sprintf("read:/proc/%d/cmdline", os.Getpid()),
		"write:data/secret", "write:data/tools/rustc", "write:beside/file", listen("unix", "socket"),
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, locked := range []bool{false, true} {
		child := exec.Command(self, "-test.run=^"+t.Name()+"$")
		child.Env = []string{attemptsVariable + "=" + strings.Join(slices.Concat(allowed, forbidden), " ")}
		if locked {
			lockout := Lockout{
				Hide:  []string{"link", "password"},
				Read:  []string{"data/tools"},
				Write: []string{"data/cache"},
			}
			lockout.Apply(child)
		}
		printed, _ := child.CombinedOutput() // What it printed tells of any failure.
		for _, what := range slices.Concat(allowed, forbidden) {
			want := fmt.Sprintln(what, !locked || slices.Contains(allowed, what))
			if !strings.Contains(string(printed), want) {
				t.Errorf("locked out: %v; want %sgot:\n%s", locked, want, printed)
			}
		}
	}
}

func TestAFolderIsHiddenWhereverItIsMounted(t *testing.T) {
	mounts := parseMounts(`20 1 8:1 / / rw - ext4 /dev/sda1 rw
21 20 8:1 / /mnt/second\040view ro - ext4 /dev/sda1 rw
22 20 8:2 /volumes/arena /srv rw - ext4 /dev/sda2 rw
23 20 8:2 / /disk rw - ext4 /dev/sda2 rw
24 20 8:2 /volumes/other /opt rw - ext4 /dev/sda2 rw
`)
	for path, want := range map[string][]string{
		"/home/data": {"/home/data", "/mnt/second view/home/data"},
		"/srv/data":  {"/srv/data", "/disk/volumes/arena/data"},
		"/disk/data": {"/disk/data"},
	} {
		got := withAliases([]string{path}, mounts)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
