package cli

import (
	"os"
	"testing"
)

func TestWorkersNeverWriteToAFolderThatHoldsTheArena(t *testing.T) {
	for _, c := range []struct {
		name, cache, data string
		refused           bool
	}{
		{"apart", "cache", "data", false},
		{"the cache inside the data folder", "data/cache", "data", false},
		{"the data folder inside the cache", "cache", "cache/data", false},
		{"one folder for both", "both", "both", false},
		{"inside the workers' own folder", "cache", "cache/workers/data", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			inNewFolder(t)
			t.Setenv("GUNHEAT_CACHE_DIR", c.cache)
			if err := os.MkdirAll(c.data, 0o700); err != nil {
				t.Fatal(err)
			}
			_, err := openWorkersCache(dataPaths(c.data))
			if (err != nil) != c.refused {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestNewWorkersGetACopyOfTheCompiledCodeAndNotTheOriginal(t *testing.T) {
	inNewFolder(t)
	t.Setenv("GUNHEAT_CACHE_DIR", "cache")
	writeFile(t, "cache/sandbox/native/python", "compiled")
	cache, err := openWorkersCache(nil)
	if err != nil {
		t.Fatal(err)
	}
	cache.copyCompiledCode()
	const copied = "cache/workers/sandbox/native/python"
	if filesUnder(t, "cache")[copied] != "compiled" {
		t.Fatal("there is no copy")
	}
	writeFile(t, copied, "tampered with")
	cache.copyCompiledCode()
	files := filesUnder(t, "cache")
	if len(files) != 2 || files["cache/sandbox/native/python"] != "compiled" {
		t.Errorf("the cache holds %q", files)
	}
}

func TestAWorkerInheritsNoSecretOfTheGateway(t *testing.T) {
	for variable, secret := range map[string]bool{
		"GUNHEAT_DATABASE_URL=sqlite:arena.db": true,
		"GUNHEAT_TOKEN=x":                      true,
		"PGPASSWORD=x":                         true,
		"POSTGRES_USER=x":                      true,
		"db_password=x":                        true,
		"ARENA=postgresql://u:p@host/db":       true,
		"PATH=/usr/lib/postgresql/15/bin":      false,
		"GUNHEAT_CLANG=clang-19":               false,
		"HOME=/home/postgres":                  false,
	} {
		if isGatewaysSecret(variable) != secret {
			t.Errorf("%s: want %v", variable, secret)
		}
	}
}
