package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// Status is the cluster's workers and queues.
type Status struct {
	Workers []Worker      `json:"workers"`
	Queues  []store.Queue `json:"queues" doc:"The lanes live and batch, and one of builds for each language."`
}

// Worker is a live worker.
type Worker struct {
	ID             string            `json:"id" doc:"The worker's log has it, too."`
	Slots          int               `json:"slots"`
	Battles        int               `json:"battles"`
	Builds         int               `json:"builds"`
	MemoryUsed     int64             `json:"memoryUsed" doc:"Bytes set aside for its battles' worst case."`
	MemoryBudget   int64             `json:"memoryBudget"`
	TicksPerSecond int               `json:"ticksPerSecond"`
	Languages      []source.Language `json:"languages" doc:"Those that it can build."`
}

func (a *API) statusRoutes() {
	route(a, huma.Operation{
		OperationID: "getStatus", Method: http.MethodGet, Path: "/status", Summary: "List the workers and the queues",
	}, a.getStatus)
}

func (a *API) getStatus(ctx context.Context, _ *struct{}) (*answer[Status], error) {
	queues, err := a.Store.Queues(ctx)
	status := Status{Workers: []Worker{}, Queues: queues}
	for _, r := range a.Dispatcher.Workers() {
		worker := Worker{
			ID: r.ID, Slots: r.Slots, Battles: r.Battles, Builds: r.Builds, MemoryUsed: r.MemoryUsed,
			MemoryBudget: r.MemoryBudget, TicksPerSecond: int(r.TickRate), Languages: []source.Language{},
		}
		for _, support := range r.Languages {
			if support.Ready {
				worker.Languages = append(worker.Languages, support.Language)
			}
		}
		status.Workers = append(status.Workers, worker)
	}
	return &answer[Status]{status}, err
}
