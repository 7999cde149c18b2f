// Package pins holds what each release has made, under testdata/VERSION, and the tests that hold
// this release to all of it. `make pin` writes this release's set.
package pins
