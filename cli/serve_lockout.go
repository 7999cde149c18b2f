package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/lang"
)

// lockOut returns a maker of workers that cannot read the data folder or the database. Where the
// machine cannot enforce that, it says so and returns child as it is.
func (c *serveCommand) lockOut(
	ctx context.Context, data string, child workerMaker, log *slog.Logger,
) (workerMaker, error) {
	if err := jail.CanLockOut(); err != nil {
		log.Warn("workers can read the data folder here, so only the WebAssembly sandbox stands between a bot and it",
			"reason", err)
		return child, nil
	}
	hidden := slices.Concat(dataPaths(data), databasePaths(c.DatabaseURL), operatorsPaths())
	cache, err := openWorkersCache(hidden)
	if err != nil {
		return nil, err
	}
	// Workers may read Java's libraries, but cannot install them. One that needs them meanwhile waits for this.
	go installJava(ctx, log)
	lockout := jail.Lockout{
		Hide:  hidden,
		Read:  append(lang.ToolFolders(), cache.sharedAssets()),
		Write: []string{string(cache)},
	}
	for _, file := range []string{c.Process.NATSCredentials, c.Process.NATSCA, c.Process.NATSCert, c.Process.NATSKey} {
		if file != "" {
			lockout.Read = append(lockout.Read, file)
		}
	}
	return func(mode string) *exec.Cmd {
		command := child(mode)
		// Without /proc, a worker could not learn a container's share of the cores.
		cores := "GOMAXPROCS=" + strconv.Itoa(runtime.GOMAXPROCS(0))
		command.Env = slices.Concat(command.Env, cache.environment(), []string{cores})
		lockout.Apply(command)
		if err := cache.prepare(ctx); err != nil {
			command.Err = err
		}
		return command
	}, nil
}

func installJava(ctx context.Context, log *slog.Logger) {
	_, err := assets.Java(ctx, java.OverlaySource, nil)
	if err != nil && ctx.Err() == nil && !errors.Is(err, assets.ErrNoJavaTools) {
		log.Warn("Java robots cannot be built until a restart installs their libraries", "error", err)
	}
}

// dataPaths includes the parts of the data folder that may be links to another disk.
func dataPaths(data string) []string {
	paths := append(sqliteFiles(filepath.Join(data, "gunheat.db")), data)
	for _, name := range []string{"jetstream", "nats.pem", "worker.password", "worker.credentials"} {
		paths = append(paths, filepath.Join(data, name))
	}
	return paths
}

func sqliteFiles(path string) []string {
	// SQLite keeps its journals beside the file that a link leads to.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return []string{path, path + "-wal", path + "-shm", path + "-journal"}
}

// databasePaths lists the files of a SQLite database, or those that may hold the way into Postgres.
func databasePaths(databaseURL string) []string {
	if path, isSQLite := strings.CutPrefix(databaseURL, "sqlite:"); isSQLite {
		return sqliteFiles(strings.TrimPrefix(path, "//"))
	}
	address, err := url.Parse(databaseURL)
	if databaseURL == "" || err != nil {
		return nil
	}
	settings := address.Query()
	paths := []string{
		settings.Get("passfile"), settings.Get("servicefile"), settings.Get("sslkey"),
		os.Getenv("PGPASSFILE"), os.Getenv("PGSERVICEFILE"), os.Getenv("PGSSLKEY"),
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, name := range []string{".pgpass", ".pg_service.conf", ".postgresql"} {
			paths = append(paths, filepath.Join(home, name))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// operatorsPaths lists the files that could make their reader an admin: the tokens that login
// keeps, and the file that our output goes to, with the admin link in it.
func operatorsPaths() []string {
	var paths []string
	if saved, err := remote.ReadLogins(); err == nil {
		paths = append(paths, saved.Path)
	}
	for _, stream := range []string{"/proc/self/fd/1", "/proc/self/fd/2"} {
		if path, err := filepath.EvalSymlinks(stream); err == nil && !strings.HasPrefix(path, "/dev/") {
			paths = append(paths, path)
		}
	}
	return paths
}
