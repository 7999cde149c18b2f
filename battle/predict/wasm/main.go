//go:build wasip1

package main

import (
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
)

func main() {}

//go:wasmexport x
func x() {
	r := referee.New(recipe.Recipe{}, nil)
	r.Step(nil)
	var f frame.Frame
	r.Frame(&f)
	f.AppendJSON(nil)
}
