package gateway

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/docs"
	"github.com/gunheat/gunheat/gateway/manual"
)

// mountManual gives each page of the manual an address in the app.
// Its content is at that address with .json added.
func mountManual(router chi.Router, index asset) error {
	pages, err := manual.Render(docs.Files)
	if err != nil {
		return fmt.Errorf("load the manual: %w", err)
	}
	serve := func(address string, file asset) {
		router.Get(address, func(w http.ResponseWriter, r *http.Request) { file.write(w, r, http.StatusOK) })
	}
	for address, page := range pages {
		content, _ := json.Marshal(page) // strings always encode
		serve(address, index)
		serve(address+".json", newAsset(".json", content))
	}
	return fs.WalkDir(docs.Files, "images", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		image, err := loadAsset(docs.Files, name)
		serve(manual.Home+"/"+name, image)
		return err
	})
}
