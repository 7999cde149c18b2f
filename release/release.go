// Package release names the release that this source makes. Below it are the tool that packs the
// archives, and the tests that install a release and hold it to the formats of earlier ones.
package release

// Version names the archives and the pinned set, and is what `gunheat --version` prints.
const Version = "0.2.0"
