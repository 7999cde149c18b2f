package layout

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
)

// types numbers the instantiated classes, for casts and instanceof.
type types struct {
	// ids count from 1. Reading through null gives the id 0, which is therefore an instance of nothing.
	ids        map[*classes.Class]int
	arrayTypes map[*classes.Class]*classes.Class
	tests      map[*classes.Class]TypeTest
}

// TypeTest tells whether an object is an instance of a type, in one of three ways.
type TypeTest struct {
	// Class, unless it is 0, is the address of the one class that passes.
	Class int
	// Table, unless it is 0, is the address of a byte for each id, which is 1 if that class passes.
	Table int
	// Otherwise Count ids pass, from First on.
	First, Count int
}

// numberClasses gives each class an id just before those of its subclasses, so that one range holds them all.
func (l *Layout) numberClasses() {
	l.types = types{
		ids:        map[*classes.Class]int{},
		arrayTypes: map[*classes.Class]*classes.Class{},
		tests:      map[*classes.Class]TypeTest{},
	}
	ancestries := map[*classes.Class][]string{}
	for _, class := range l.program.Instantiated {
		for ancestor := class; ancestor != nil; ancestor = ancestor.Super {
			ancestries[class] = slices.Insert(ancestries[class], 0, ancestor.Name)
		}
		if class.Element != nil {
			l.arrayTypes[class.Element] = class
		}
	}
	byAncestry := func(a, b *classes.Class) int { return slices.Compare(ancestries[a], ancestries[b]) }
	for i, class := range slices.SortedFunc(slices.Values(l.program.Instantiated), byAncestry) {
		l.ids[class] = i + 1
	}
}

// IDOffset is where a Class object has its id.
func (l *Layout) IDOffset() int { return l.program.Loader.Need("java/lang/Class").Field("id").Offset() }

// TypeTest returns the cheapest test for a type.
func (l *Layout) TypeTest(class *classes.Class) TypeTest {
	test, known := l.tests[class]
	if !known {
		test = l.newTypeTest(l.program.Instances(class))
		l.tests[class] = test
	}
	return test
}

func (l *Layout) newTypeTest(passing []*classes.Class) TypeTest {
	if len(passing) == 0 {
		return TypeTest{}
	}
	// An array type that is made while the program runs has an address of its own, and the id of Object[].
	if len(passing) == 1 && passing[0].Element == nil {
		return TypeTest{Class: l.ClassAddress(passing[0])}
	}
	ids := make([]int, len(passing))
	for i, class := range passing {
		ids[i] = l.ids[class]
	}
	if first := slices.Min(ids); slices.Max(ids)-first+1 == len(ids) {
		return TypeTest{First: first, Count: len(ids)}
	}
	table := l.reserve(len(l.ids)+1, 1)
	for _, id := range ids {
		l.data[table-l.DataStart+id] = 1
	}
	return TypeTest{Table: table}
}
