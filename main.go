// Gunheat is a programming game: write a tank's brain, and watch it fight under Robocode's rules.
package main

import (
	"os"

	"github.com/gunheat/gunheat/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
