package gateway

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
)

// pageRoutes are the addresses, besides /watch/{token}, that the browser app has a page for.
var pageRoutes = []string{
	"/", "/studio", "/replay", "/upload", "/status",
	"/learn", "/learn/{id}", "/bots", "/bots/{owner}/{name}", "/battles", "/battles/{id}",
	"/signin", "/signup", "/setup", "/reset", "/account", "/mailbox", "/admin", "/admin/load",
	"/ladders", "/ladders/{ladder}", "/ladders/entries/{id}", "/ladders/entries/{id}/replay",
	"/house", "/compare", "/compare/{id}",
	"/tournaments", "/tournaments/{id}", "/tournaments/{id}/projector", "/join/{code}",
	"/rooms", "/rooms/{id}",
}

// contentTypes does not depend on the machine's own table, which on Windows can be wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".map": "application/json", ".svg": "image/svg+xml", ".png": "image/png",
	".woff2": "font/woff2", ".wasm": "application/wasm", ".txt": "text/plain; charset=utf-8",
	".md": "text/markdown; charset=utf-8",
}

// asset is a file of the browser app, compressed when first asked for.
type asset struct {
	contentType string
	plain       []byte
	gzipped     func() []byte
}

func loadAsset(web fs.FS, name string) (asset, error) {
	content, err := fs.ReadFile(web, name)
	return newAsset(path.Ext(name), content), err
}

func newAsset(extension string, content []byte) asset {
	contentType, known := contentTypes[extension]
	if !known {
		contentType = "application/octet-stream"
	}
	return asset{contentType, content, sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write(content) // A buffer takes all.
		_ = writer.Close()
		return packed.Bytes()
	})}
}

func (a asset) write(w http.ResponseWriter, r *http.Request, status int) {
	content := a.plain
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(a.gzipped()) < len(content) {
		content = a.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	w.WriteHeader(status)
	_, _ = w.Write(content) // Only a client that has gone can make it fail.
}

// mountPages serves the browser app. Every page is index.html, and the status tells a real one
// from a dead link.
func mountPages(router chi.Router, config Config, routes *api.API) error {
	index, err := loadAsset(config.Web, "index.html")
	if err != nil {
		return fmt.Errorf("load the web app: %w", err)
	}
	for _, route := range pageRoutes {
		router.Get(route, func(w http.ResponseWriter, r *http.Request) { index.write(w, r, http.StatusOK) })
	}
	script, err := loadAsset(config.Web, "client.js")
	if err != nil {
		return fmt.Errorf("load the client: %w", err)
	}
	router.Get("/client.js", func(w http.ResponseWriter, r *http.Request) {
		// Any page may load it, so that it can explain what the operator must allow.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		script.write(w, r, http.StatusOK)
	})
	router.Method(http.MethodGet, "/engine.wasm", &browserEngine{config: config, routes: routes})
	router.Get("/watch/{token}", func(w http.ResponseWriter, r *http.Request) {
		ctx := routes.Gate.Anonymous(r).Charge(r.Context())
		_, err := config.Store.BattleByToken(ctx, chi.URLParam(r, "token"))
		switch {
		case err == nil:
			index.write(w, r, http.StatusOK)
		case errors.Is(err, store.ErrNotFound):
			index.write(w, r, http.StatusNotFound)
		default:
			index.write(w, r, http.StatusServiceUnavailable)
		}
	})
	mountFallbacks(router, index, routes)
	return errors.Join(mountStatic(router, config.Web), mountManual(router, index), mountManualText(router))
}

// mountFallbacks answers what no route takes: with the app for a person, and with a problem for a program.
func mountFallbacks(router chi.Router, index asset, routes *api.API) {
	router.NotFound(func(w http.ResponseWriter, r *http.Request) {
		area, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		hasNoPages := area == "api" || area == "ws" || area == "static"
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		switch {
		case strings.HasPrefix(r.URL.Path, "/api/v1/me/bots/"):
			routes.WriteProblem(
				w,
				r,
				huma.Error404NotFound("there is no such route: a bot's name cannot be empty or have a slash"),
			)
		case hasNoPages || !reads:
			routes.WriteProblem(w, r, huma.Error404NotFound("there is no such route: /api/v1/openapi.json lists them"))
		default:
			index.write(w, r, http.StatusNotFound)
		}
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
		for _, method := range methods {
			if router.Match(chi.NewRouteContext(), method, r.URL.EscapedPath()) {
				w.Header().Add("Allow", method)
			}
		}
		routes.WriteProblem(w, r, huma.Error405MethodNotAllowed("this route does not take that method"))
	})
}

func mountStatic(router chi.Router, web fs.FS) error {
	return fs.WalkDir(web, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := loadAsset(web, name)
		router.Get("/"+name, func(w http.ResponseWriter, r *http.Request) {
			// The name has the content's hash in it.
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
			file.write(w, r, http.StatusOK)
		})
		return err
	})
}
