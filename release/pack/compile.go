package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/gym"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/sandbox/java"
)

// overlayAssets copies the assets into scratch, and returns a file for `go build -overlay` that
// makes them appear under assets/dist. The checkout stays clean, and two runs cannot collide.
func overlayAssets(ctx context.Context, scratch string) (string, error) {
	for name, open := range map[string]func(context.Context, io.Writer) (fs.FS, error){
		"interpreters": assets.Interpreters,
		"web":          assets.Web,
		"java":         javaLibraries,
		"runner":       gym.Runner,
		"engine": func(ctx context.Context, progress io.Writer) (fs.FS, error) {
			return assets.Engine(ctx, battle.BrowserSource, room.BrowserSource, progress)
		},
	} {
		files, err := open(ctx, os.Stderr)
		if err != nil {
			return "", err
		}
		if err := os.CopyFS(filepath.Join(scratch, name), files); err != nil {
			return "", err
		}
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	err := fs.WalkDir(os.DirFS(scratch), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			overlay.Replace[filepath.Join("assets", "dist", name)] = filepath.Join(scratch, name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	content, _ := json.Marshal(overlay) // a map of strings always encodes
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, content, 0o644)
}

func javaLibraries(ctx context.Context, progress io.Writer) (fs.FS, error) {
	return assets.Java(ctx, java.OverlaySource, progress)
}

func compile(ctx context.Context, p platform, overlay, binary string) error {
	build := exec.CommandContext(
		ctx,
		"go",
		"build",
		"-tags=dist",
		"-overlay="+overlay,
		"-ldflags=-s -w",
		"-o",
		binary,
		".",
	)
	build.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch)
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build for %s/%s: %w\n%s", p.os, p.arch, err, bytes.TrimSpace(output))
	}
	return nil
}
