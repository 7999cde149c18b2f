package ir

import "slices"

// Loop is a set of blocks that can lead back to its header, through which alone it is entered.
type Loop struct {
	Header *Block
	// Blocks are in reverse postorder, and so begin with the header.
	Blocks []*Block
}

// Has reports whether a block is in the loop.
func (l Loop) Has(block *Block) bool {
	_, found := slices.BinarySearchFunc(l.Blocks, block, byID)
	return found
}

func byID(a, b *Block) int { return a.ID - b.ID }

// LeadsBack reports whether an edge of a tidy function closes a loop.
func LeadsBack(from, to *Block) bool { return to.ID <= from.ID }

// Loops lists a tidy function's loops, each after any that it is in. It leaves out those with several entries.
func (f *Func) Loops() (loops []Loop) {
	inLoopOf := make([]*Block, f.NumBlocks)
	for _, header := range f.Blocks {
		var open []*Block
		for _, pred := range header.Preds {
			if LeadsBack(pred, header) {
				open = append(open, pred)
			}
		}
		if len(open) == 0 {
			continue
		}
		blocks := []*Block{header}
		inLoopOf[header.ID] = header
		for i := 0; i < len(open); i++ {
			if block := open[i]; inLoopOf[block.ID] != header {
				inLoopOf[block.ID] = header
				blocks = append(blocks, block)
				open = append(open, block.Preds...)
			}
		}
		// If there is a way in past the header, the search has gone on to the function's entry.
		slices.SortFunc(blocks, byID)
		if blocks[0] == header {
			loops = append(loops, Loop{header, blocks})
		}
	}
	return loops
}

// Cold is the depth of a block that seldom runs.
const Cold = -1

// Depths guesses how often each block of a tidy function runs. By its ID, it gives the number of loops
// that the block is in, or Cold if the block only throws or catches, or makes a call that is rare.
func (f *Func) Depths() []int {
	depths := make([]int, f.NumBlocks)
	for _, loop := range f.Loops() {
		for _, block := range loop.Blocks {
			depths[block.ID]++
		}
	}
	isWarm := func(block *Block) bool { return depths[block.ID] != Cold }
	for _, block := range slices.Backward(f.Blocks) {
		leadsOn := block.Exit == Return || slices.ContainsFunc(block.Succs, isWarm)
		if !leadsOn || slices.ContainsFunc(block.Values, isRare) {
			depths[block.ID] = Cold
		}
	}
	for _, block := range f.Blocks[1:] {
		entersWarm := func(pred *Block) bool { return isWarm(pred) && !LeadsBack(pred, block) }
		if !slices.ContainsFunc(block.Preds, entersWarm) {
			depths[block.ID] = Cold
		}
	}
	return depths
}

func isRare(v *Value) bool { return v.Op == Caught || v.Guessed || v.Op == Call && v.Method.Rare }

// Code is busy if it is in one loop, its callers' included, and hot if it is in two.
const (
	Busy    = 1
	Hot     = 2
	maxHeat = 3
)

// HeatAt returns the heat of the function's blocks of some depth, or Cold.
func (f *Func) HeatAt(depth int) int {
	switch {
	case depth == Cold || f.Method.Name == "<clinit>" || f.Method.Name == "onPaint":
		return Cold
	case f.Heat == 0 && !f.Method.Class.User:
		return 0
	case f.Method.Name == "run" && depth > 0:
		depth-- // A robot's outer loop makes only one pass in a tick.
	}
	return min(f.Heat+depth, maxHeat)
}
