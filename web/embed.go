// Package web holds the source of the browser app, which package assets bundles.
package web

import "embed"

// Source is the folder src.
//
//go:embed src
var Source embed.FS

// Pins locks the libraries that Source imports.
//
//go:embed package.json package-lock.json
var Pins embed.FS
