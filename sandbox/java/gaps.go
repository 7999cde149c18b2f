package java

import "github.com/gunheat/gunheat/sandbox/java/reach"

// Gap is a class or a member that reachable code needs, and that the program does not have.
type Gap struct {
	// Name is what is missing, such as java.net.Socket or java.lang.Thread.start.
	Name string
	// Caller is the method that needs it. File and Line are empty if its class file does not say.
	Caller string
	File   string
	Line   int
	// Own is set if Caller is the program's own. The library's gaps mostly lie on paths that never run.
	Own bool
}

// gapsOf lists each name once for each method that needs it.
func gapsOf(program *reach.Program) (gaps []Gap) {
	seen := map[[2]string]bool{}
	for _, v := range program.Missing {
		site := v.Site
		for site.Method.Class.Generated && site.Caller != nil {
			site = site.Caller
		}
		class := site.Method.Class
		key := [2]string{v.Object.Text, site.Method.String()}
		if !seen[key] {
			gaps = append(
				gaps,
				Gap{Name: key[0], Caller: key[1], File: class.SourcePath(), Line: site.Line, Own: class.User},
			)
		}
		seen[key] = true
	}
	return gaps
}
