package dwarf

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// Sections names the custom sections that Read uses.
var Sections = []string{".debug_info", ".debug_abbrev", ".debug_str", ".debug_line", ".debug_ranges"}

const (
	// maxSteps bounds the work of reading, since a file can point to one part of itself any number of times.
	maxSteps     = 4_000_000
	bytesPerStep = 4
	// maxInlining bounds the calls that one address is said to be in.
	maxInlining = 100
)

// Info leads from addresses to functions and lines.
type Info struct {
	// rows and stretches are in the order of their addresses.
	rows      []Row
	stretches []stretch
	// names has the name or the origin of each function's entry, by its offset.
	names map[uint32]naming
}

// Call is a function, inlined or not, with the place in it that has been reached.
type Call struct {
	// Function is empty if DWARF does not name it, as it need not if nothing was inlined there.
	Function string
	Place
}

type naming struct {
	name   string
	origin uint32
}

// scope is a function, or one that was inlined in its caller.
type scope struct {
	naming
	caller   *scope
	callSite Place
}

// stretch is a range of addresses that belongs to a scope.
type stretch struct {
	low, high uint32
	scope     *scope
}

type parser struct {
	Info
	sections map[string][]byte
	steps    int
}

// spend reports whether there is time for more work.
func (p *parser) spend(steps int) bool {
	p.steps += steps
	return p.steps < maxSteps
}

// Read reads the units that have a file which is wanted. It returns nil if they have no lines.
func Read(sections map[string][]byte, wanted func(file string) bool) *Info {
	p := &parser{sections: sections, Info: Info{names: map[uint32]naming{}}}
	for r := wasm.NewReader(sections[".debug_info"]); r.More() && p.spend(1); {
		offset := uint32(r.Pos())
		p.readUnit(r.Bytes(fixed(r, 4)), offset, wanted)
	}
	// A module that gunheat 0.1.0 built has only its line tables.
	for r := wasm.NewReader(sections[".debug_line"]); sections[".debug_info"] == nil && r.More(); {
		p.readLines(uint32(r.Pos()), wanted)
		r.Bytes(fixed(r, 4))
	}
	if len(p.rows) == 0 {
		return nil
	}
	// Where one function ends at the address at which another begins, the beginning counts.
	slices.SortStableFunc(p.rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(b.rank(), a.rank()))
	})
	p.stretches = innermost(p.stretches)
	return &p.Info
}

func (r Row) rank() int {
	if r.End {
		return 1
	}
	return 0
}

func (p *parser) readUnit(content []byte, offset uint32, wanted func(file string) bool) {
	const lengthBytes = 4
	r := wasm.NewReader(content)
	version := fixed(r, 2)
	abbreviationsAt := fixed(r, 4)
	addressBytes := r.Byte()
	if version < 2 || version > 4 || addressBytes != 4 {
		return
	}
	abbreviations := p.readAbbreviations(abbreviationsAt)
	unit := p.readEntry(r, abbreviations[r.U32()], offset)
	lines, ok := p.readLines(unit.lineTable, wanted)
	if !ok {
		return
	}
	// open has, for each entry whose children are being read, the innermost scope around them.
	for open := []*scope{nil}; len(open) > 0 && r.More() && p.spend(1); {
		entryOffset := offset + lengthBytes + uint32(r.Pos())
		code := r.U32()
		if code == 0 {
			open = open[:len(open)-1]
			continue
		}
		e := p.readEntry(r, abbreviations[code], offset)
		current := open[len(open)-1]
		switch e.tag {
		case tagFunction:
			current = &scope{naming: naming{e.name, e.origin}}
			p.names[entryOffset] = current.naming
			p.addStretches(e, unit.low, current)
		case tagInlinedCall:
			current = &scope{naming{e.name, e.origin}, current, Place{lines.file(e.callFile), int(e.callLine)}}
			p.addStretches(e, unit.low, current)
		}
		if e.hasChildren {
			open = append(open, current)
		}
	}
}

func (p *parser) readLines(offset uint32, wanted func(file string) bool) (table lineTable, ok bool) {
	section := readerAt(p.sections[".debug_line"], offset)
	content := section.Bytes(fixed(section, 4))
	if !p.spend(len(content) / 2) {
		return table, false
	}
	r := wasm.NewReader(content)
	table, ok = readLineHeader(r)
	for _, file := range table.files {
		p.spend(len(file) / bytesPerStep)
	}
	if !ok || !slices.ContainsFunc(table.files[1:], wanted) {
		return table, false
	}
	isWanted := map[string]bool{}
	for _, file := range table.files {
		isWanted[file] = wanted(file)
	}
	// With nothing to say what was inlined where, a library's code belongs to the wanted line before it.
	knowsInlining := p.sections[".debug_info"] != nil
	table.run(r, func(row Row) {
		if (knowsInlining || row.End || isWanted[row.File] && row.Line > 0) && p.spend(1) {
			p.rows = append(p.rows, row)
		}
	})
	return table, true
}

func (p *parser) addStretches(e entry, base uint32, s *scope) {
	add := func(low, high uint32) {
		// The linker gives the functions that it drops an address of 0, -1 or -2.
		if int32(low) > 0 && high > low {
			p.stretches = append(p.stretches, stretch{low, high, s})
		}
	}
	add(e.low, e.high)
	for r := readerAt(p.sections[".debug_ranges"], e.ranges); r.More() && p.spend(2); {
		low, high := fixed(r, 4), fixed(r, 4)
		switch {
		case low == 0 && high == 0:
			return
		case low == absent:
			base = high
		case int32(base) >= 0:
			add(base+low, base+high)
		}
	}
}

// innermost cuts up stretches that lie inside one another. In the result, each lasts until the next one's start.
// It takes a scope's stretches before those of the scopes inside it.
func innermost(nested []stretch) (flat []stretch) {
	slices.SortStableFunc(nested, func(a, b stretch) int { return cmp.Compare(a.low, b.low) })
	open := []stretch{{high: absent}}
	closeUpTo := func(address uint32) {
		for len(open) > 1 && open[len(open)-1].high <= address {
			end := open[len(open)-1].high
			open = open[:len(open)-1]
			flat = append(flat, stretch{low: end, scope: open[len(open)-1].scope})
		}
	}
	for _, s := range nested {
		closeUpTo(s.low)
		s.high = min(s.high, open[len(open)-1].high)
		open = append(open, s)
		flat = append(flat, s)
	}
	closeUpTo(absent)
	return flat
}

// Calls lists the functions that the code at an address is part of, the innermost first.
func (info *Info) Calls(address uint32) []Call {
	const maxRowsAhead = 16
	row := sort.Search(len(info.rows), func(i int) bool { return info.rows[i].Address > address }) - 1
	calls := info.callsAt(address, row)
	// Code that a compiler has merged from several lines has none. It gets the next that its function reaches.
	for next := row + 1; len(calls) > 0 && calls[0].Line == 0 && next < min(row+maxRowsAhead, len(info.rows)); next++ {
		later := info.callsAt(info.rows[next].Address, next)
		if len(later) == 0 {
			break
		}
		if extra := len(later) - len(calls); extra >= 0 && later[extra].Function == calls[0].Function {
			calls[0].Place = later[extra].Place
		}
	}
	return calls
}

func (info *Info) callsAt(address uint32, row int) (calls []Call) {
	if row < 0 || info.rows[row].End {
		return nil
	}
	place := info.rows[row].Place
	i := sort.Search(len(info.stretches), func(i int) bool { return info.stretches[i].low > address }) - 1
	if i < 0 || info.stretches[i].scope == nil {
		return []Call{{Place: place}}
	}
	for s := info.stretches[i].scope; s != nil && len(calls) < maxInlining; s = s.caller {
		calls = append(calls, Call{info.nameOf(s.naming), place})
		place = s.callSite
	}
	return calls
}

// nameOf follows an inlined call to its function, and a definition to its declaration.
func (info *Info) nameOf(n naming) string {
	const maxLinks = 3
	for range maxLinks {
		if n.name == "" {
			n = info.names[n.origin]
		}
	}
	return n.name
}

// Addresses lists, in order, those at which the answer of Calls may change.
func (info *Info) Addresses() (addresses []uint32) {
	for _, row := range info.rows {
		addresses = append(addresses, row.Address)
	}
	for _, s := range info.stretches {
		addresses = append(addresses, s.low)
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// FirstAddress is the first from low to high that has a line, or else low.
func (info *Info) FirstAddress(low, high uint32) uint32 {
	i := sort.Search(len(info.rows), func(i int) bool { return info.rows[i].Address >= low })
	if i < len(info.rows) && info.rows[i].Address < high {
		return info.rows[i].Address
	}
	return low
}
