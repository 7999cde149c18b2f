package gateway

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api"
)

// browserEngine serves engine.wasm. A binary that does not carry it compiles it for the first room,
// so that the server's start does not wait for that.
type browserEngine struct {
	config Config
	routes *api.API

	mutex sync.Mutex
	file  asset
	tag   string
}

func (e *browserEngine) load(ctx context.Context) (file asset, tag string, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.tag == "" {
		files, err := e.config.Engine(ctx)
		if err != nil {
			return asset{}, "", err
		}
		e.file, err = loadAsset(files, "engine.wasm")
		if err != nil {
			return asset{}, "", err
		}
		e.tag = fmt.Sprintf(`"%.8x"`, sha256.Sum256(e.file.plain))
	}
	return e.file, e.tag, nil
}

func (e *browserEngine) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	file, tag, err := e.load(r.Context())
	if err != nil {
		if r.Context().Err() == nil {
			e.config.Log.Error("no engine for browsers", "error", err)
		}
		e.routes.WriteProblem(
			w,
			r,
			huma.Error503ServiceUnavailable("this server could not compile the engine for browsers: its log says why"),
		)
		return
	}
	// A browser keeps it, and asks each time whether the server still has the same one.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", "W/"+tag)
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	file.write(w, r, http.StatusOK)
}
