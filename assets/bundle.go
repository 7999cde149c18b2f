//go:build !dist

package assets

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sdk/client"
	"github.com/gunheat/gunheat/sdk/starters"
	"github.com/gunheat/gunheat/web"
)

// The bundler's settings shape its output, so they are part of the cache's key.
//
//go:embed bundle.go
var bundlerSource embed.FS

var webLibraries = &product{
	name:   "web-libraries",
	inputs: []fs.FS{web.Pins},
	files:  []string{"node_modules/preact/package.json"},
	build: func(ctx context.Context, _, out string, progress io.Writer) error {
		return npmInstall(ctx, "the web app's libraries", web.Pins, out, progress)
	},
}

var webApp = &product{
	name:      "web",
	inputs:    []fs.FS{web.Pins, web.Source, client.Source, bundlerSource},
	generated: startersJSON,
	files:     []string{"index.html", "dev.html", "client.js", "static"},
	build:     bundleWebApp,
}

// browsers are the oldest that are supported.
var browsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "111"},
	{Name: esbuild.EngineFirefox, Version: "115"},
	{Name: esbuild.EngineSafari, Version: "16.4"},
}

func bundleWebApp(ctx context.Context, scratch, out string, progress io.Writer) error {
	libraries, err := webLibraries.dir(ctx, progress)
	if err != nil {
		return err
	}
	if err := errors.Join(
		os.CopyFS(filepath.Join(scratch, "web"), web.Source),
		os.CopyFS(filepath.Join(scratch, "client"), client.Source),
		os.WriteFile(filepath.Join(scratch, "starters.json"), startersJSON(), 0o644),
	); err != nil {
		return err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir: scratch,
		EntryPoints:   []string{"web/src/main.tsx", "web/src/dev.tsx", "web/src/style/app.css", "web/src/icon.svg"},
		Alias: map[string]string{
			"gunheat-client":   "./client/src/index.ts",
			"gunheat-starters": "./starters.json",
		},
		NodePaths: []string{filepath.Join(libraries, "node_modules")},
		// Without this, a tsconfig.json in some folder above the cache would be obeyed.
		TsconfigRaw:     "{}",
		JSX:             esbuild.JSXAutomatic,
		JSXImportSource: "preact",
		Loader: map[string]esbuild.Loader{
			".woff2": esbuild.LoaderFile,
			".svg":   esbuild.LoaderCopy,
			".txt":   esbuild.LoaderText,
		},
		Bundle: true,
		// A page that is imported with import() becomes a file of its own.
		Splitting:         true,
		Format:            esbuild.FormatESModule,
		Engines:           browsers,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Charset:           esbuild.CharsetUTF8,
		Outdir:            filepath.Join(out, "static"),
		PublicPath:        "/static",
		EntryNames:        "[name]-[hash]",
		ChunkNames:        "[name]-[hash]",
		AssetNames:        "[name]-[hash]",
		Write:             true,
	})
	// The client on its own is for pages of other games, which import it by a name that never changes.
	alone := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir: scratch,
		EntryPoints:   []string{"client/src/index.ts"},
		TsconfigRaw:   "{}",
		Bundle:        true,
		Format:        esbuild.FormatESModule,
		Engines:       browsers,
		Charset:       esbuild.CharsetUTF8,
		Outfile:       filepath.Join(out, "client.js"),
		Write:         true,
	})
	problems := slices.Concat(result.Errors, alone.Errors)
	if len(problems) > 0 {
		messages := esbuild.FormatMessages(problems, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return fmt.Errorf("bundle the web app:\n%s", strings.Join(messages, ""))
	}
	return errors.Join(
		writePage(filepath.Join(out, "index.html"), "main.js", result.OutputFiles),
		writePage(filepath.Join(out, "dev.html"), "dev.js", result.OutputFiles),
	)
}

func startersJSON() []byte {
	byLanguage := map[source.Language]string{}
	for _, language := range source.Languages {
		if starter, ok := starters.Upload(language); ok {
			byLanguage[language] = string(starter.Content)
		}
	}
	content, _ := json.Marshal(byLanguage) // a map of strings always encodes
	return content
}

// writePage fills in index.html around a script. There, {{static "app.css"}} stands for that file's hashed address.
func writePage(path, script string, outputs []esbuild.OutputFile) error {
	static := func(name string) (string, error) {
		stem, extension, _ := strings.Cut(name, ".")
		for _, output := range outputs {
			base := filepath.Base(output.Path)
			if strings.HasPrefix(base, stem+"-") && strings.HasSuffix(base, "."+extension) {
				return "/static/" + base, nil
			}
		}
		return "", fmt.Errorf("the bundle has no %s", name)
	}
	page, err := template.New("index.html").
		Funcs(template.FuncMap{"static": static}).
		ParseFS(web.Source, "src/index.html")
	if err != nil {
		return err
	}
	var html strings.Builder
	if err := page.Execute(&html, script); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(html.String()), 0o644)
}
