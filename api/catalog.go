package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// Sample is a bot that comes with the server.
type Sample struct {
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	About    string          `json:"about"`
	Language source.Language `json:"language"`
	Ready    bool            `json:"ready" doc:"It can be put in a battle, which waits for its build if need be."`
}

// SampleList is the samples.
type SampleList struct {
	Samples []Sample `json:"samples"`
}

// LanguageList is what the live workers can build.
type LanguageList struct {
	Languages []source.Support `json:"languages" doc:"Empty until a worker has tested its toolchains."`
}

func (a *API) catalogRoutes() {
	route(a, huma.Operation{
		OperationID: "listSamples", Method: http.MethodGet, Path: "/samples", Summary: "List the sample bots",
	}, a.listSamples)
	route(a, huma.Operation{
		OperationID: "listLanguages",
		Method:      http.MethodGet,
		Path:        "/languages",
		Summary:     "List the languages, and which can be built",
	}, func(context.Context, *struct{}) (*answer[LanguageList], error) {
		return &answer[LanguageList]{LanguageList{a.Dispatcher.Languages()}}, nil
	})
}

func (a *API) listSamples(ctx context.Context, _ *struct{}) (*answer[SampleList], error) {
	stored, err := a.Store.Bots(ctx, store.SampleUser)
	list := SampleList{Samples: []Sample{}}
	for _, sample := range a.Samples {
		i := slices.IndexFunc(stored, func(b store.Bot) bool { return b.Name == sample.Name })
		if i >= 0 {
			_, problem := a.Gate.FightingVersion(stored[i], "")
			list.Samples = append(
				list.Samples,
				Sample{stored[i].FullName(), sample.Name, sample.About, stored[i].Newest.Language, problem == ""},
			)
		}
	}
	return &answer[SampleList]{list}, err
}
