package api

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// HouseImport is how far an import of house bots has come.
type HouseImport struct {
	ID        string          `json:"id"`
	Name      string          `json:"name" doc:"The zip's or the folder's."`
	Found     int             `json:"found" doc:"The bots in it. Each is building, added, known or among the failures."`
	Building  int             `json:"building" doc:"The import is over when this is 0."`
	Added     int             `json:"added" doc:"New bots, and new versions."`
	Known     int             `json:"known" doc:"Those that the server had already."`
	Failures  []ImportFailure `json:"failures"`
	CreatedAt time.Time       `json:"createdAt"`
}

// ImportFailure is a bot that could not be read or built.
type ImportFailure struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// HouseImportList is the latest imports.
type HouseImportList struct {
	Imports []HouseImport `json:"imports" doc:"The last ten, newest first."`
}

// importRequest is read only once the caller has passed.
type importRequest struct {
	request *http.Request
	writer  http.ResponseWriter
}

// Resolve keeps the request for readFolder.
func (in *importRequest) Resolve(ctx huma.Context) []error {
	in.request, in.writer = humachi.Unwrap(ctx)
	return nil
}

func (a *API) houseImportRoutes() {
	route(a, huma.Operation{
		OperationID: "importHouseBots", Method: http.MethodPost, Path: "/house-imports", Security: admins,
		Metadata: map[string]any{timeKey: importTime}, DefaultStatus: http.StatusCreated,
		Summary: "Make house bots of the bots in a folder or a zip",
		Description: "Send one zip, or repeat the field for each file of a folder, with its path as its name. " +
			"It answers when all are stored, and they build afterwards.",
	}, a.importHouseBots)
	// As with a bot's upload, the body is declared only on a copy, so that huma does not read it.
	path := a.huma.OpenAPI().Paths[prefix+"/house-imports"]
	path.Post = new(*path.Post)
	path.Post.RequestBody = fileForm("A zip of bots, or one file of a folder.")
	route(a, huma.Operation{
		OperationID: "listHouseImports", Method: http.MethodGet, Path: "/house-imports", Security: admins,
		Summary: "List the latest imports of house bots",
	}, a.listHouseImports)
	route(a, huma.Operation{
		OperationID: "getHouseImport", Method: http.MethodGet, Path: "/house-imports/{id}", Security: admins,
		Summary: "Get an import's progress and failures",
	}, func(ctx context.Context, in *pathID) (*answer[HouseImport], error) {
		return respond(a.loadHouseImport(ctx, in.ID))
	})
}

func (a *API) importHouseBots(ctx context.Context, in *importRequest) (*answer[HouseImport], error) {
	if err := a.reserve(ctx, importMemoryBytes); err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp("", "gunheat-import-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	name, folder, err := readFolder(in.writer, in.request, spool)
	if err != nil {
		return nil, err
	}
	if err := a.Dispatcher.CheckStorage(ctx, store.HouseUser); err != nil {
		return nil, err
	}
	id, err := a.Dispatcher.ImportHouse(ctx, name, folder)
	if err != nil {
		return nil, err
	}
	a.Log.Info("imported house bots", "admin", caller(ctx).Name, "import", id)
	return respond(a.loadHouseImport(ctx, id))
}

func (a *API) listHouseImports(ctx context.Context, _ *struct{}) (*answer[HouseImportList], error) {
	ids, err := a.Store.HouseImportIDs(ctx)
	list := HouseImportList{Imports: make([]HouseImport, len(ids))}
	for i, id := range ids {
		list.Imports[i], err = a.loadHouseImport(ctx, id)
		if err != nil {
			break
		}
	}
	return respond(list, err)
}

func (a *API) loadHouseImport(ctx context.Context, id string) (HouseImport, error) {
	stored, err := a.Store.HouseImport(ctx, id)
	report := HouseImport{
		ID: stored.ID, Name: stored.Name, Found: len(stored.Bots), Failures: []ImportFailure{},
		CreatedAt: stored.CreatedAt,
	}
	for _, bot := range stored.Bots {
		switch {
		case bot.Problem != "":
			report.Failures = append(report.Failures, ImportFailure{bot.Path, bot.Problem})
		case bot.State == store.Failed:
			report.Failures = append(report.Failures, ImportFailure{bot.Path, source.FirstError(bot.Diagnostics)})
		case bot.State == store.Building:
			report.Building++
		case bot.Known:
			report.Known++
		default:
			report.Added++
		}
	}
	return report, store.MissingAs(err, huma.Error404NotFound(fmt.Sprintf("there is no import %.50q", id)))
}
