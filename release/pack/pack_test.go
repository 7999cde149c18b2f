package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func TestWindowsGetsAZipThatDoesNotDependOnWhenItWasBuilt(t *testing.T) {
	windows := platform{"windows", "arm64"}
	exe := windows.folder() + "/gunheat.exe"
	var archives [2][]byte
	for i := range archives {
		name, content, err := archive(
			fstest.MapFS{exe: {Data: []byte("MZ"), ModTime: time.Unix(int64(i)<<30, 0)}},
			windows,
		)
		if err != nil || !strings.HasSuffix(name, "_windows_arm64.zip") {
			t.Fatal(name, err)
		}
		archives[i] = content
	}
	if !bytes.Equal(archives[0], archives[1]) {
		t.Error("the same files gave two archives")
	}
	files, err := zip.NewReader(bytes.NewReader(archives[0]), int64(len(archives[0])))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(files, exe); string(content) != "MZ" {
		t.Errorf("got %q, %v", content, err)
	}
}

func TestAPackageWithNoLicenceStopsTheRelease(t *testing.T) {
	libraries := fstest.MapFS{
		"package-lock.json":           {Data: []byte(`{"packages": {"": {}, "node_modules/a": {"version": "1.0.0"}}}`)},
		"node_modules/a/license.js":   {Data: []byte("code")},
		"node_modules/a/licenses/x.c": {Data: []byte("code")},
	}
	if _, err := npmNotices(libraries); err == nil || err.Error() != "a 1.0.0 comes with no licence file" {
		t.Errorf("got %v", err)
	}
	libraries["node_modules/a/LICENSE-MIT.txt"] = &fstest.MapFile{Data: []byte("terms")}
	libraries["node_modules/a/NOTICE"] = &fstest.MapFile{Data: []byte("credits")}
	found, err := npmNotices(libraries)
	if err != nil || len(found) != 1 ||
		found[0] != (notice{"a 1.0.0", "terms\ncredits"}) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestThePartsListedAreThoseOfThePinnedInterpreters(t *testing.T) {
	var pins struct{ Dependencies map[string]string }
	err := readJSON(os.DirFS("../../assets/interpreters"), "package.json", &pins)
	if err != nil ||
		len(pins.Dependencies) != len(interpreterParts) {
		t.Fatal(pins, err)
	}
	for name, version := range pins.Dependencies {
		if interpreterParts[name+" "+version] == nil {
			t.Errorf("interpreterParts does not say what is in %s %s", name, version)
		}
	}
}
