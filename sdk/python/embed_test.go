package python

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOrdinaryPythonImportsItAndExplainsWhyABotCannotRun(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("Python is missing: apt-get install python3")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, Files); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(
		"python3",
		"-c",
		"from gunheat import *; print(Utils.normal_relative_angle_degrees(270), flush=True); Robot().ahead(1)",
	)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput()
	text := string(output)
	if !strings.HasPrefix(text, "-90.0") ||
		!strings.Contains(text, "a bot runs only inside gunheat") {
		t.Errorf("printed:\n%s", text)
	}
}
