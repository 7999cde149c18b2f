//go:build linux

package deploy_test

import (
	"encoding/json"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// project is what docker-compose config makes of the file.
type project struct {
	Services map[string]service
	Networks map[string]struct{ Internal bool }
}

type service struct {
	Build         struct{ Target string }
	Command       []string
	Environment   map[string]string
	Healthcheck   struct{ Test []string }
	Networks      map[string]any
	User          string
	Privileged    bool
	ReadOnly      bool     `json:"read_only"`
	CapDrop       []string `json:"cap_drop"`
	CapAdd        []string `json:"cap_add"`
	SecurityOpt   []string `json:"security_opt"`
	ContainerName string   `json:"container_name"`
	Ports         []struct {
		HostIP    string `json:"host_ip"`
		Published string
		Protocol  string
	}
}

// newProjectFolder has the compose file, and the .env that the manual's command makes.
func newProjectFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "docker-compose.yml"), read(t, "../docker-compose.yml"))
	_, err := output(dir, nil, "sh", "-c", captures(`(?m)^(.*> \.env.*)$`, read(t, "../docs/deployment.md"))[0])
	check(t, err)
	return dir
}

// configure lets variables override those in .env.
func configure(t *testing.T, dir string, variables ...string) (p project, err error) {
	t.Helper()
	text, err := output(dir, variables, needFromConda(t, "docker-compose"), "config", "--format", "json")
	if err != nil {
		return p, err
	}
	return p, json.Unmarshal([]byte(text), &p)
}

func TestComposeHasNoDefaultSecret(t *testing.T) {
	dir := newProjectFolder(t)
	for _, name := range []string{"POSTGRES_PASSWORD", "NATS_GATEWAY_PASSWORD", "NATS_WORKER_PASSWORD"} {
		if _, err := configure(t, dir, name+"="); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}

func TestComposeGivesNoPrivilegeAndKeepsWorkersFromTheDatabase(t *testing.T) {
	p, err := configure(
		t,
		newProjectFolder(t),
		"POSTGRES_PASSWORD=not-for-workers",
		"NATS_GATEWAY_PASSWORD=not-for-workers",
	)
	check(t, err)
	for name, s := range p.Services {
		if s.User == "" || s.User == "root" || s.Privileged || !s.ReadOnly || len(s.CapAdd) > 0 ||
			!slices.Equal(s.CapDrop, []string{"ALL"}) || !slices.Contains(s.SecurityOpt, "no-new-privileges:true") {
			t.Errorf("%s has a privilege: %+v", name, s)
		}
		for _, port := range s.Ports {
			if name != "gateway" || port.HostIP != "127.0.0.1" {
				t.Errorf("%s publishes a port on %q", name, port.HostIP)
			}
		}
		if target := s.Build.Target; target != "" && !strings.Contains(read(t, "../Dockerfile"), " AS "+target+"\n") {
			t.Errorf("the Dockerfile has no stage %s", target)
		}
	}
	worker := p.Services["worker"]
	for network := range worker.Networks {
		if _, shared := p.Services["postgres"].Networks[network]; shared || !p.Networks[network].Internal {
			t.Errorf("the network %s leads workers to the database or the internet", network)
		}
	}
	settings := strings.Join(slices.Collect(maps.Values(worker.Environment)), " ")
	if strings.Contains(
		settings,
		"not-for-workers",
	) {
		t.Errorf("workers are given another's secret: %s", settings)
	}
	if worker.ContainerName != "" {
		t.Error("a worker with a container's name cannot be scaled")
	}
}

// localProject runs services as processes. Only their programs' paths, folders and addresses are changed.
type localProject struct {
	project
	t     *testing.T
	local *strings.Replacer
	paths map[string]string
}

func (p localProject) command(name string, words []string) (env []string, program string, args []string) {
	for variable, value := range p.Services[name].Environment {
		if strings.Contains(variable, "PASSWORD") {
			env = append(env, variable+"="+value)
		} else {
			env = append(env, variable+"="+p.local.Replace(value))
		}
	}
	for _, word := range words[1:] {
		args = append(args, p.local.Replace(word))
	}
	return append(env, e2e.NoToolchains...), p.paths[words[0]], args
}

func (p localProject) start(name string, flags ...string) *e2e.Process {
	env, program, args := p.command(name, p.Services[name].Command)
	return e2e.Start(p.t, env, program, append(args, flags...)...)
}

func (p localProject) exec(name string, words ...string) (string, error) {
	env, program, args := p.command(name, words)
	return output("", env, program, args...)
}

func (p localProject) awaitHealth(name string, healthy bool) {
	p.t.Helper()
	e2e.Eventually(p.t, "the health check of "+name+" changes", func() bool {
		_, err := p.exec(name, p.Services[name].Healthcheck.Test[1:]...)
		return (err == nil) == healthy
	})
}

func TestComposeCommandsAndSettingsRunAnArena(t *testing.T) {
	t.Parallel()
	postgres := storetest.StartPostgres(t)
	database, err := url.Parse(postgres.NewDatabase(t))
	check(t, err)
	password, _ := database.User.Password()
	dir := newProjectFolder(t)
	// Unquoted, NATS would take the gateway's password for a number. Neither may look like a port.
	configured, err := configure(
		t,
		dir,
		"POSTGRES_PASSWORD="+password,
		"NATS_GATEWAY_PASSWORD=12e7",
		"NATS_WORKER_PASSWORD=9f3b",
	)
	check(t, err)
	web, nats := e2e.FreeAddress(t), e2e.FreeAddress(t)
	p := localProject{
		project: configured, t: t,
		local: strings.NewReplacer(
			"0.0.0.0",
			"127.0.0.1",
			"@postgres:",
			"@127.0.0.1:",
			"@nats:",
			"@127.0.0.1:",
			"8080",
			portOf(web),
			"4222",
			portOf(nats),
			"8222",
			portOf(e2e.FreeAddress(t)),
			"8081",
			portOf(e2e.FreeAddress(t)),
			"5432",
			database.Port(),
			"/etc/nats",
			filepath.Join(dir, "nats"),
			"/var/lib/nats",
			filepath.Join(dir, "streams"),
		),
		paths: map[string]string{
			"gunheat": e2e.Gunheat(t, ""), "nats-server": natsServer(t),
			"curl":       need(t, "curl", "sudo apt-get install curl"),
			"pg_isready": need(t, "pg_isready", "sudo apt-get install postgresql"),
			"createdb":   need(t, "createdb", "sudo apt-get install postgresql"),
		},
	}
	copyNATSFolder(t, filepath.Join(dir, "nats"), p.local)
	// This much is the work of the Postgres image's entry point.
	settings := p.Services["postgres"].Environment
	_, err = output("", []string{"PGPASSWORD=" + settings["POSTGRES_PASSWORD"]}, p.paths["createdb"],
		"--host=127.0.0.1", "--port="+database.Port(), "--username="+settings["POSTGRES_USER"], settings["POSTGRES_DB"])
	check(t, err)

	bus := p.start("nats")
	p.awaitHealth("nats", true)
	p.awaitHealth("postgres", true)
	// Unlike containers, two processes cannot have the same port.
	gateway, workers := p.start(
		"gateway",
	), []*e2e.Process{
		p.start("worker"),
		p.start("worker", "--health-listen=127.0.0.1:0"),
	}
	user := gateway.Client().Guest()
	p.awaitHealth("gateway", true)
	p.awaitHealth("worker", true)
	e2e.Eventually(t, "both workers have joined", func() bool { return len(user.Status().Workers) == len(workers) })
	playsABattle(t, user)
	if strings.Contains(bus.Output(), "Violation") {
		t.Error("NATS refused something")
	}

	backup := captures(`docker compose exec -T gateway (.*) >`, read(t, "../docs/deployment.md"))[0]
	file, err := p.exec("gateway", strings.Fields(backup)...)
	check(t, err)
	restore := captures(`docker compose run --rm -T gateway (.*) <`, read(t, "../docs/deployment.md"))[0]
	_, err = output(
		dir,
		[]string{"GUNHEAT_DATABASE_URL=" + postgres.NewDatabase(t), "PATH=" + filepath.Dir(p.paths["gunheat"])},
		"/bin/sh",
		"-c",
		restore+` < "$0"`,
		write(t, filepath.Join(dir, "backup"), file),
	)
	check(t, err)

	bus.Kill()
	postgres.Stop()
	for name := range p.Services {
		p.awaitHealth(name, false)
	}
}

func TestTheImageHasTheToolchainsThatAreTested(t *testing.T) {
	dockerfile, ci := read(t, "../Dockerfile"), read(t, "../.ci/run")
	wanted := captures(`\s((?:clang|lld|wasi|libc\+\+|libclang)\S*)`, ci)
	if len(wanted) == 0 {
		t.Error("found no packages in .ci/run")
	}
	wanted = append(
		wanted,
		"rust:"+captures(`rust=([\d.]+)`, ci)[0]+"-",
		"golang:"+captures(`(?m)^go (\d+\.\d+)`, read(t, "../go.mod"))[0]+"-",
	)
	for _, name := range wanted {
		if !strings.Contains(dockerfile, name) {
			t.Errorf("the Dockerfile lacks %s", name)
		}
	}
}
