package layout

import (
	"cmp"
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
)

// dispatch holds the tables for virtual calls. Each Class object is followed by slots, which hold indices
// into the module's table of functions. Classes and interfaces share them: a selector has the same slot in
// every class that can receive it, and selectors that never meet in one class may have the same slot.
type dispatch struct {
	slots  map[classes.Selector]int
	tables map[*classes.Class][]*classes.Method
	// Table lists the methods in the module's table of functions. The first is nil, for an empty slot.
	Table        []*classes.Method
	tableIndices map[*classes.Method]int
}

func (l *Layout) assignSlots() {
	l.dispatch = dispatch{
		slots:        map[classes.Selector]int{},
		tables:       map[*classes.Class][]*classes.Method{},
		Table:        []*classes.Method{nil},
		tableIndices: map[*classes.Method]int{},
	}
	// Placing the selectors with most receivers first keeps the tables short.
	mostReceiversFirst := func(a, b classes.Selector) int {
		return cmp.Compare(len(l.program.Instances(b.Class)), len(l.program.Instances(a.Class)))
	}
	for _, selector := range slices.SortedStableFunc(slices.Values(l.program.Selectors), mostReceiversFirst) {
		receivers := l.program.Instances(selector.Class)
		slot := 0
		for !l.canShare(slot, selector.Method, receivers) {
			slot++
		}
		l.slots[selector] = slot
		for _, class := range receivers {
			l.fillSlot(class, slot, class.Select(selector.Method))
		}
	}
}

// canShare reports whether a slot is, in each receiver, empty or already holds the right method.
func (l *Layout) canShare(slot int, called *classes.Method, receivers []*classes.Class) bool {
	for _, class := range receivers {
		table := l.tables[class]
		if slot >= len(table) || table[slot] == nil {
			continue
		}
		if table[slot].Name != called.Name || table[slot] != class.Select(called) {
			return false
		}
	}
	return true
}

func (l *Layout) fillSlot(class *classes.Class, slot int, method *classes.Method) {
	for len(l.tables[class]) <= slot {
		l.tables[class] = append(l.tables[class], nil)
	}
	l.tables[class][slot] = method
	if l.tableIndices[method] == 0 {
		l.tableIndices[method] = len(l.Table)
		l.Table = append(l.Table, method)
	}
}

// SlotOffset returns where a receiver's Class object has the method for a virtual call.
func (l *Layout) SlotOffset(selector classes.Selector) int { return l.slotOffset(l.slots[selector]) }

func (l *Layout) slotOffset(slot int) int {
	return l.program.Loader.Need("java/lang/Class").InstanceBytes() + slot*addressBytes
}

// classBytes is the size of a Class object with its slots.
func (l *Layout) classBytes(class *classes.Class) int {
	return classes.AlignUp(l.slotOffset(len(l.tables[class])), classes.Alignment)
}
