package classes

import (
	"maps"
	"slices"
)

// OwnClasses loads all of the program's own classes, in the order of their names. It leaves out those that
// cannot be used, as a jar may hold such classes where nothing needs them.
func (l *Loader) OwnClasses() (own []*Class) {
	for _, name := range slices.Sorted(maps.Keys(l.sources.User)) {
		class := l.LoadIfUsable(name)
		if class != nil && class.User {
			own = append(own, class)
		}
	}
	return own
}

// LoadIfUsable is Load for a class that no instruction needs. It returns nil if that is damaged.
func (l *Loader) LoadIfUsable(name string) *Class {
	defer func() {
		cause := recover()
		_, isProblem := cause.(Problem)
		if cause != nil && !isProblem {
			panic(cause)
		}
	}()
	return l.Load(name)
}
