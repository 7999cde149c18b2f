// Pack builds the self-contained binary for some platforms, each into a folder with its licence and
// notices, and packs the folders into archives with a list of their checksums.
//
// Run it from the repository's root. It builds with the environment's CGO_ENABLED and GOFLAGS, so
// that a test can reuse Go's cache; `make dist` sets those of a release.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/release"
)

type platform struct{ os, arch string }

func (p platform) folder() string {
	return fmt.Sprintf("gunheat_%s_%s_%s", release.Version, p.os, p.arch)
}

func (p platform) binary() string {
	if p.os == "windows" {
		return "gunheat.exe"
	}
	return "gunheat"
}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write into")
	binaries := flag.Bool("binaries", false, "write the folders, and no archives or checksums")
	flag.Parse()
	var platforms []platform
	for _, name := range flag.Args() {
		system, arch, ok := strings.Cut(name, "/")
		if !ok {
			log.Fatalf("%q is not a platform such as linux/amd64", name)
		}
		platforms = append(platforms, platform{system, arch})
	}
	if len(platforms) == 0 {
		log.Fatal("usage: go run ./release/pack [-out FOLDER] [-binaries] OS/ARCH...")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := buildAll(ctx, *out, platforms)
	stop()
	if err == nil && !*binaries {
		err = archiveAll(*out, platforms)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func buildAll(ctx context.Context, out string, platforms []platform) error {
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	scratch, err := os.MkdirTemp("", "gunheat-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	overlay, err := overlayAssets(ctx, scratch)
	if err != nil {
		return err
	}
	for _, p := range platforms {
		folder := filepath.Join(out, p.folder())
		log.Printf("Building %s", folder)
		// What an earlier run left there would go into the archive.
		if err := os.RemoveAll(folder); err != nil {
			return err
		}
		binary := filepath.Join(folder, p.binary())
		if err := compile(ctx, p, overlay, binary); err != nil {
			return err
		}
		text, err := notices(ctx, binary)
		if err != nil {
			return fmt.Errorf("write the notices: %w", err)
		}
		if err := errors.Join(
			os.WriteFile(filepath.Join(folder, "LICENSE"), licence, 0o644),
			os.WriteFile(filepath.Join(folder, "NOTICES.txt"), []byte(text), 0o644),
		); err != nil {
			return err
		}
	}
	return nil
}

func archiveAll(out string, platforms []platform) error {
	var checksums strings.Builder
	for _, p := range platforms {
		name, content, err := archive(os.DirFS(out), p)
		if err != nil {
			return fmt.Errorf("pack %s: %w", p.folder(), err)
		}
		if err := os.WriteFile(filepath.Join(out, name), content, 0o644); err != nil {
			return err
		}
		log.Printf("Packed %s (%.1f MB)", filepath.Join(out, name), float64(len(content))/1e6)
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(checksums.String()), 0o644)
}
