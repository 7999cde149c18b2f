package classes

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// StandIn returns a class with a name and nothing else, for a class of Java's own that has been cut. It is nil
// for any other. Libraries keep tables by class, and must be able to write URL.class even where no URL can be made.
func (l *Loader) StandIn(name string) *Class {
	if !strings.HasPrefix(name, "java/") || l.Load(name) != nil {
		return nil
	}
	// No class has a semicolon in its name.
	key := name + ";"
	if l.loaded[key] == nil {
		l.loaded[key] = l.link(&classfile.Class{Flags: classfile.Public, Name: name, Super: "java/lang/Object"}, false)
	}
	return l.loaded[key]
}
