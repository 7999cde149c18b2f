package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// serve runs the first command of a page of the manual, on free ports of loopback.
func serve(t *testing.T, page, data string, flags ...string) *e2e.Process {
	env := append(
		[]string{"GUNHEAT_DATA=" + data, "GUNHEAT_LISTEN=127.0.0.1:0", "GUNHEAT_ACK_WAIT=1s"},
		e2e.NoToolchains...)
	command := strings.Fields(strings.Replace(firstCommand(t, page), ":4222", "127.0.0.1:0", 1))
	return e2e.Start(t, env, e2e.Gunheat(t, ""), append(command[1:], flags...)...)
}

// workerOf waits until a serve has one worker process other than some, and returns its id.
func workerOf(t *testing.T, p *e2e.Process, except ...int) int {
	var pids []int
	e2e.Eventually(t, "serve has one worker", func() bool {
		pids = nil
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.PID()))
		for _, list := range lists {
			text, _ := os.ReadFile(list)
			for field := range strings.FieldsSeq(string(text)) {
				pid, _ := strconv.Atoi(field)
				isWorker := bytes.Contains(procFile(pid, "cmdline"), []byte("\x00worker\x00"))
				if isWorker && !slices.Contains(except, pid) {
					pids = append(pids, pid)
				}
			}
		}
		return len(pids) == 1
	})
	return pids[0]
}

// procFile is empty once the process has exited.
func procFile(pid int, name string) []byte {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return content
}

func TestServeKeepsItsArenaThroughCtrlCAndKill(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "my arena")
	server := serve(t, "server.md", data)
	user := server.Client().Guest()
	second := serve(t, "server.md", data)
	if status := second.Wait(); status != 1 || !strings.Contains(second.Output(), "another gunheat serve is using") {
		t.Errorf("a second serve on the folder exited with %d: %s", status, second.Output())
	}

	walls, _ := bots.Find("walls")
	duel := e2e.JSON{
		"bots":   []string{user.Upload("walls", string(walls.Upload.Content)), "sample/spinner"},
		"seed":   7,
		"rounds": 2,
	}
	battle := user.Play(duel, pace)
	nobody := server.Client()
	spectator := nobody.Watch(battle.WatchToken).UntilFrame(50)

	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		worker := workerOf(t, server)
		server.Signal(signal)
		if status := server.Wait(); signal == syscall.SIGINT &&
			(status != 0 || strings.Contains(server.Output(), "level=ERROR") || len(procFile(worker, "cmdline")) > 0) {
			t.Errorf("Ctrl-C gave status %d, and left the worker %q", status, procFile(worker, "cmdline"))
		}
		e2e.Eventually(t, "the worker has followed", func() bool { return len(procFile(worker, "cmdline")) == 0 })
		server.Restart()
		nobody = server.Client()
		if err := spectator.ToEnd().Resume(nobody); err != nil {
			t.Fatal(err)
		}
		spectator.UntilFrame(spectator.Next + 50)
	}
	// The duel has this user's copy of walls, which changes nothing on the field.
	sameAsUndisturbed(t, user.Through(nobody), e2e.Duel(7, 2), spectator)

	var local frame.Result
	output, err := exec.Command(e2e.Gunheat(t, ""), "fight", "sample/walls", "sample/spinner", "--seed=7", "--rounds=2", "--json").
		Output()
	if err != nil || json.Unmarshal(output, &local) != nil || local.Hash != spectator.Result.Hash {
		t.Errorf("fight gave %s, %v; the server gave the hash %s", output, err, spectator.Result.Hash)
	}
	var showcase api.Showcase
	e2e.Eventually(
		t,
		"the showcase exists",
		func() bool { return nobody.Get("/api/v1/showcase").Status == http.StatusOK },
	)
	nobody.Get("/api/v1/showcase").Decode(http.StatusOK, &showcase)
	if melee := nobody.Watch(showcase.WatchToken).UntilFrame(0); len(melee.Battle.Seats) < 3 {
		t.Errorf("the showcase is %+v", melee.Battle)
	}
}

func TestServeRestartsItsWorkersAndKeepsSecretsFromThem(t *testing.T) {
	t.Parallel()
	data, databaseURL := t.TempDir(), storetest.PostgresURL(t)
	env := append([]string{"GUNHEAT_DATABASE_URL=" + databaseURL}, e2e.NoToolchains...)
	server := e2e.Start(t, env, e2e.Gunheat(t, ""), "serve", "--listen=127.0.0.1:0", "--data", data)
	user := server.Client().Guest()
	first := workerOf(t, server)
	password, err := os.ReadFile(filepath.Join(data, "worker.password"))
	if err != nil || bytes.Contains(procFile(first, "environ"), []byte(databaseURL)) ||
		bytes.Contains(procFile(first, "cmdline"), password) || strings.Contains(server.Output(), string(password)) {
		t.Errorf("a secret is exposed (%v)", err)
	}

	// These come before the restart, since nothing is refused while a new worker tests its toolchains.
	var bot api.Bot
	user.Put("compiled", "bot.c", "int x;", true).Decode(http.StatusCreated, &bot)
	if bot.Version.State != store.Failed || !strings.Contains(bot.Version.Diagnostics[0].Message, "can add it with") {
		t.Errorf("with no compiler, an upload in C gave %+v", bot.Version)
	}
	answer := user.Call(http.MethodPost, "/api/v1/battles", e2e.JSON{"bots": []string{"sample/walls-c", "sample/duck"}})
	if answer.Status != http.StatusUnprocessableEntity || !bytes.Contains(answer.Body, []byte("can add it with")) {
		t.Errorf("with no compiler, a battle of a sample in C gave %d %s", answer.Status, answer.Body)
	}

	if err := syscall.Kill(first, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	workerOf(t, server, first)
}

func TestWorkerJoinsServeByThePrintedCommand(t *testing.T) {
	t.Parallel()
	server := serve(t, "scaling.md", filepath.Join(t.TempDir(), "it's mine"), "--workers=0")
	user := server.Client().Guest()
	battle := user.Play(e2e.Duel(1, 1), 0)
	health := e2e.FreeAddress(t)
	env := append(
		[]string{
			"PATH=" + filepath.Dir(e2e.Gunheat(t, "")) + ":" + os.Getenv("PATH"),
			"GUNHEAT_HEALTH_LISTEN=" + health,
		},
		e2e.NoToolchains...)
	e2e.Start(t, env, "sh", "-c", "exec "+server.Await(`(gunheat worker .*)\n`)[1])
	user.Result(battle.ID)

	worker := e2e.NewClient(t, "http://"+health)
	awaitReadiness(t, worker, http.StatusOK)
	server.Kill()
	awaitReadiness(t, worker, http.StatusServiceUnavailable)
}

func TestEveryServerFlagIsAVariableAndIsInTheManual(t *testing.T) {
	var manual []byte
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, text...)
	}
	for _, command := range []string{"serve", "gateway", "worker"} {
		help, err := exec.Command(e2e.Gunheat(t, ""), command, "--help").Output()
		flags := regexp.MustCompile(`(?m)^ {2,6}--([a-z-]+)`).FindAllStringSubmatch(string(help), -1)
		if err != nil || len(flags) < 5 {
			t.Fatalf("%s --help: %v\n%s", command, err, help)
		}
		for _, flag := range flags {
			variable := "$GUNHEAT_" + strings.ToUpper(strings.ReplaceAll(flag[1], "-", "_")) + ")"
			if !bytes.Contains(help, []byte(variable)) || !bytes.Contains(manual, []byte("`--"+flag[1])) {
				t.Errorf("%s --%s needs its variable, and a place in the manual", command, flag[1])
			}
		}
	}
}

func TestImpossibleServerFlagsAreWrongUsage(t *testing.T) {
	for args, says := range map[string]string{
		"serve --listen=8080":                "HOST:PORT",
		"serve --workers=-1":                 "--workers must be at least 0",
		"serve --memory=lots":                "512MiB",
		"serve --memory=1MiB":                "--memory must be at least 64 MiB",
		"serve --ack-wait=0s":                "at least 100ms",
		"serve --public-url=arena.test":      "https://",
		"serve --nats-url=a --nats-listen=b": "replaces",
		"gateway --nats-url=a":               "--database-url",
		"worker":                             "--nats-url",
	} {
		command := exec.Command(e2e.Gunheat(t, ""), strings.Fields(args)...)
		command.Dir = t.TempDir()
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 2 ||
			!bytes.Contains(output, []byte(says)) {
			t.Errorf("%s: status %d, %s", args, command.ProcessState.ExitCode(), output)
		}
	}
}
