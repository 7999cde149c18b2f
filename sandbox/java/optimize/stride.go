package optimize

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/ir"
)

const (
	// stride is how many passes of a loop are made at once.
	stride         = 4
	maxStridedBody = 24
)

// strider puts a faster copy before a loop of the form for (; i < n; i++), whose body has no branch or call:
//
//	while (4 passes are left, and their indices are in bounds) { body; body; body; body; }
//
// The copy tests each array once, and reaches its elements at constant offsets from one base. The loop itself
// makes the passes that remain, and so throws any exception just where it would have.
type strider struct {
	f            *ir.Func
	homes        []*ir.Block
	header, body *ir.Block
	// back is the index of the body among the header's predecessors.
	back           int
	counter, limit *ir.Value
}

func strideLoops(f *ir.Func) (changed bool) {
	depths := f.Depths()
	homes := homesOf(f)
	for _, loop := range f.Loops() {
		if !isPlain(loop) || f.HeatAt(depths[loop.Header.ID]) < ir.Hot {
			continue
		}
		s := &strider{f: f, homes: homes, header: loop.Header, body: loop.Blocks[1]}
		s.back = slices.Index(s.header.Preds, s.body)
		if s.findCounter() && s.isWorthwhile() {
			s.addCopy()
			changed = true
		}
	}
	return changed
}

func (s *strider) isInvariant(v *ir.Value) bool {
	return v.IsConstant() || s.homes[v.ID] != s.header && s.homes[v.ID] != s.body
}

func (s *strider) findCounter() bool {
	test := s.header.Control
	staysIfBelow := test.Op == ir.Lt && s.body == s.header.Succs[0] || test.Op == ir.Ge && s.body == s.header.Succs[1]
	if !staysIfBelow || len(s.header.Values) != 1 || s.header.Values[0] != test {
		return false
	}
	s.counter, s.limit = test.Args[0], test.Args[1]
	return slices.Contains(s.header.Phis, s.counter) && s.isInvariant(s.limit) &&
		isIncrement(s.f, s.counter.Args[s.back], s.counter)
}

func isIncrement(f *ir.Func, v, counter *ir.Value) bool {
	return v.Op == ir.Add && v.Args[0] == counter && v.Args[1] == f.Number(ir.Int, 1)
}

// rises reports whether v is the counter, or that plus something that does not change.
func (s *strider) rises(v *ir.Value) bool {
	if v.Op != ir.Add {
		return v == s.counter
	}
	return v.Args[0] == s.counter && s.isInvariant(v.Args[1]) || v.Args[1] == s.counter && s.isInvariant(v.Args[0])
}

func (s *strider) isWorthwhile() bool {
	walksArray := func(v *ir.Value) bool {
		return (v.Op == ir.ArrayLoad || v.Op == ir.ArrayStore) && s.rises(v.Args[1])
	}
	isSimple := func(v *ir.Value) bool { return !v.Op.RunsCode() && !slices.Contains(v.Args, s.header.Control) }
	carriesTest := func(phi *ir.Value) bool { return phi.Args[s.back] == s.header.Control }
	return len(s.body.Values) <= maxStridedBody && all(s.body.Values, isSimple) &&
		slices.ContainsFunc(s.body.Values, walksArray) && !slices.ContainsFunc(s.header.Phis, carriesTest)
}

// isTestedAhead reports whether v is a bounds check that the copy makes for all its passes at once.
func (s *strider) isTestedAhead(v *ir.Value) bool {
	return v.Op == ir.BoundsCheck && s.rises(v.Args[1]) && s.isInvariant(v.Args[2])
}

func (s *strider) addCopy() {
	header := s.f.NewBlock()
	done := s.f.NewBlock()
	entry := s.header.Preds[1-s.back]
	entry.Succs[slices.Index(entry.Succs, s.header)] = header
	header.Preds = []*ir.Block{entry}
	done.Exit = ir.Jump
	done.Succs = []*ir.Block{s.header}
	s.header.Preds[1-s.back] = done

	c := copier{}
	for _, phi := range s.header.Phis {
		c[phi] = s.f.NewValue(ir.Phi, phi.Type, phi.Args[1-s.back])
		header.Phis = append(header.Phis, c[phi])
		phi.Args[1-s.back] = c[phi]
	}
	indices := s.firstIndices(header, c)
	body := s.addTests(header, done, c[s.counter], indices)
	for pass := range stride {
		for _, v := range s.body.Values {
			switch {
			case s.isTestedAhead(v):
			case s.rises(v):
				c[v] = s.add(body, ir.Add, indices[v], s.int(pass))
			default:
				body.Values = append(body.Values, c.copy(s.f, v))
			}
		}
		c.advance(s.header, s.back)
	}
	for i, phi := range s.header.Phis {
		header.Phis[i].Args = append(header.Phis[i].Args, c[phi])
	}
	body.End(ir.Jump, nil, header)
}

// firstIndices computes what each value that rises is on the first of the passes.
func (s *strider) firstIndices(block *ir.Block, c copier) map[*ir.Value]*ir.Value {
	indices := map[*ir.Value]*ir.Value{s.counter: c[s.counter]}
	for _, v := range s.body.Values {
		if s.rises(v) {
			indices[v] = s.add(block, ir.Add, mapAll(v.Args, c.current)...)
		}
	}
	return indices
}

// addTests leads from a block to done if any test fails, and returns the block that follows them.
func (s *strider) addTests(block, done *ir.Block, counter *ir.Value, indices map[*ir.Value]*ir.Value) *ir.Block {
	require := func(op ir.Op, a, b *ir.Value) {
		next := s.f.NewBlock()
		block.End(ir.Branch, s.add(block, op, a, b), next, done)
		block = next
	}
	require(ir.Lt, counter, s.limit)
	// If this difference overflows it is negative, and the loop itself does all the work.
	require(ir.Ge, s.add(block, ir.Sub, s.limit, counter), s.int(stride))
	for _, v := range s.body.Values {
		if s.isTestedAhead(v) {
			index, length := indices[v.Args[1]], v.Args[2]
			require(ir.Ge, index, s.int(0))
			require(ir.Le, index, s.add(block, ir.Sub, length, s.int(stride)))
		}
	}
	return block
}

func (s *strider) int(n int) *ir.Value { return s.f.Number(ir.Int, int64(n)) }

func (s *strider) add(block *ir.Block, op ir.Op, args ...*ir.Value) *ir.Value {
	v := s.f.NewValue(op, ir.Int, args...)
	block.Values = append(block.Values, v)
	return v
}
