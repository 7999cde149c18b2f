package ir

import "slices"

// Tidy completes a pass. It drops removed values and unreachable blocks, joins blocks that always
// follow each other, and puts the blocks in reverse postorder.
func (f *Func) Tidy() {
	for _, block := range f.Blocks {
		if block.Exit == Try && block.Control.removed {
			block.KeepOnly(0)
		}
	}
	f.sortBlocks()
	joined := make([]bool, f.NumBlocks)
	for _, block := range f.Blocks {
		for block.Exit == Jump && len(block.Succs[0].Preds) == 1 {
			next := block.Succs[0]
			for _, phi := range next.Phis {
				if !phi.removed {
					phi.ReplaceWith(phi.Args[0])
				}
			}
			block.Values = append(block.Values, next.Values...)
			block.TakeExitOf(next)
			joined[next.ID] = true
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return joined[b.ID] })
	f.NumBlocks = len(f.Blocks)
	for i, block := range f.Blocks {
		block.ID = i
		block.Phis = keepCurrent(block.Phis)
		block.Values = keepCurrent(block.Values)
		if block.Control != nil {
			block.Control = block.Control.Current()
		}
	}
}

func keepCurrent(values []*Value) []*Value {
	values = slices.DeleteFunc(values, (*Value).Removed)
	for _, v := range values {
		v.UpdateArgs()
	}
	return values
}

// sortBlocks keeps the blocks that the entry leads to. Each comes before its successors, loops aside.
func (f *Func) sortBlocks() {
	seen := make([]bool, f.NumBlocks)
	order := make([]*Block, 0, len(f.Blocks))
	var visit func(*Block)
	visit = func(block *Block) {
		seen[block.ID] = true
		for _, succ := range block.Succs {
			if !seen[succ.ID] {
				visit(succ)
			}
		}
		order = append(order, block)
	}
	visit(f.Blocks[0])
	for _, block := range f.Blocks {
		for _, succ := range block.Succs {
			if !seen[block.ID] && seen[succ.ID] {
				succ.removePred(block)
			}
		}
	}
	slices.Reverse(order)
	f.Blocks = order
}

// Dominators is the tree in which a block's ancestors are those that every path to it passes through.
type Dominators struct {
	parents []*Block
	// Children holds each block's children, by its ID, in reverse postorder.
	Children [][]*Block
	// A walk of the tree gives each block a number, and its descendants the next ones. sizes counts the block too.
	numbers, sizes []int
}

// Dominators works on a tidy function, by the algorithm of Cooper, Harvey and Kennedy.
func (f *Func) Dominators() *Dominators {
	d := &Dominators{parents: make([]*Block, f.NumBlocks), Children: make([][]*Block, f.NumBlocks)}
	d.parents[0] = f.Blocks[0]
	for changed := true; changed; {
		changed = false
		for _, block := range f.Blocks[1:] {
			var parent *Block
			for _, pred := range block.Preds {
				if d.parents[pred.ID] != nil {
					parent = d.commonAncestor(parent, pred)
				}
			}
			changed = changed || parent != d.parents[block.ID]
			d.parents[block.ID] = parent
		}
	}
	for _, block := range f.Blocks[1:] {
		parent := d.parents[block.ID]
		d.Children[parent.ID] = append(d.Children[parent.ID], block)
	}
	d.number(f)
	return d
}

// number needs no recursion, since each block comes after its parent.
func (d *Dominators) number(f *Func) {
	d.numbers = make([]int, f.NumBlocks)
	d.sizes = slices.Repeat([]int{1}, f.NumBlocks)
	for _, block := range slices.Backward(f.Blocks[1:]) {
		d.sizes[d.parents[block.ID].ID] += d.sizes[block.ID]
	}
	for _, block := range f.Blocks {
		next := d.numbers[block.ID] + 1
		for _, child := range d.Children[block.ID] {
			d.numbers[child.ID] = next
			next += d.sizes[child.ID]
		}
	}
}

func (d *Dominators) commonAncestor(a, b *Block) *Block {
	for a != nil && a != b {
		if a.ID > b.ID {
			a = d.parents[a.ID]
		} else {
			b = d.parents[b.ID]
		}
	}
	return b
}

// Dominates reports whether every path to b passes through a.
func (d *Dominators) Dominates(a, b *Block) bool {
	distance := d.numbers[b.ID] - d.numbers[a.ID]
	return distance >= 0 && distance < d.sizes[a.ID]
}

// RemoveUnused removes the values that neither have an effect nor lead to one.
func (f *Func) RemoveUnused() {
	used := make([]bool, f.NumValues)
	var use func(*Value)
	use = func(v *Value) {
		if v == nil || used[v.ID] {
			return
		}
		used[v.ID] = true
		for _, arg := range v.Args {
			use(arg)
		}
	}
	for _, block := range f.Blocks {
		use(block.Control)
		for _, v := range block.Values {
			if v.Op.HasEffect() {
				use(v)
			}
		}
	}
	isUnused := func(v *Value) bool { return !used[v.ID] }
	for _, block := range f.Blocks {
		block.Phis = slices.DeleteFunc(block.Phis, isUnused)
		block.Values = slices.DeleteFunc(block.Values, isUnused)
	}
}
