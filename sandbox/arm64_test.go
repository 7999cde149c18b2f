//go:build linux && amd64

package sandbox

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The tests that it runs expect exact depths, bits and fuel, so passing shows that the two agree.
func TestArm64GivesTheSameDepthNaNsAndFuel(t *testing.T) {
	if _, err := exec.LookPath("qemu-aarch64"); err != nil {
		t.Skip("qemu is missing: apt-get install qemu-user")
	}
	cmd := exec.Command(
		"go",
		"test",
		"-v",
		"-vet=off",
		"-exec=qemu-aarch64",
		"-run=NaNs|TotalFuel|Hostile/^recursion$",
		".",
	)
	cmd.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	output, err := cmd.CombinedOutput()
	if err != nil || strings.Count(string(output), "--- PASS") != 4 {
		t.Fatalf("%v\n%s", err, output)
	}
}
