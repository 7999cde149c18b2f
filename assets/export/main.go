// Export writes everything that package assets supplies into a folder, for `make dist` to embed.
package main

import (
	"context"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/gunheat/gunheat/assets"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./assets/export FOLDER")
	}
	for name, open := range map[string]func(context.Context, io.Writer) (fs.FS, error){
		"interpreters": assets.Interpreters,
		"web":          assets.Web,
	} {
		files, err := open(context.Background(), os.Stderr)
		if err != nil {
			log.Fatal(err)
		}
		dir := filepath.Join(os.Args[1], name)
		if err := os.RemoveAll(dir); err != nil {
			log.Fatal(err)
		}
		if err := os.CopyFS(dir, files); err != nil {
			log.Fatal(err)
		}
	}
}
