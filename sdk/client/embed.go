// Package client holds the source of the JavaScript client, for package assets to bundle into the web app.
package client

import "embed"

// Source is the folder src.
//
//go:embed src
var Source embed.FS
