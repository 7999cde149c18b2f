package api

import "github.com/danielgtaylor/huma/v2"

// Description returns the routes' OpenAPI description, from which scripts/schema generates the client's types.
func (a *API) Description() *huma.OpenAPI { return a.huma.OpenAPI() }
