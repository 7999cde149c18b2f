package guest

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/gunheat/gunheat/sdk"
)

// sdkFile is the SDK's name in stack traces. No path of a bot's can have a colon.
const sdkFile = "gunheat:sdk"

// javascriptSDK is the SDK as one script, whose value is a function of the host object.
var javascriptSDK = sync.OnceValues(func() ([]byte, error) {
	embedded := api.Plugin{Name: "sdk", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: strings.TrimPrefix(args.Path, "./") + ".ts", Namespace: "sdk"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			text, err := fs.ReadFile(sdk.JavaScript, args.Path)
			return api.OnLoadResult{Contents: new(string(text)), Loader: api.LoaderTS}, err
		})
	}}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"./boot"}, Plugins: []api.Plugin{embedded}, Bundle: true, Format: api.FormatESModule,
		MinifySyntax: true, MinifyWhitespace: true, TsconfigRaw: "{}",
		Banner: map[string]string{"js": `(function(gunheatHost){"use strict";`}, Footer: map[string]string{"js": "})"},
	})
	if len(built.Errors) > 0 {
		return nil, fmt.Errorf("bundle the JavaScript SDK: %s", built.Errors[0].Text)
	}
	return built.OutputFiles[0].Contents, nil
})
