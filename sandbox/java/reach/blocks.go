package reach

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

func (p *Program) scanOpenBlocks() {
	for i := 0; i < len(p.open); i++ {
		if block := p.open[i]; !p.scanned[block] {
			p.scanned[block] = true
			p.scanBlock(block)
		}
	}
	p.open = p.open[:0]
}

func (p *Program) scanBlock(block *ir.Block) {
	for _, v := range slices.Concat(block.Phis, block.Values) {
		p.scanValue(v)
	}
	if block.Control != nil && block.Control.Op == ir.Object {
		p.reachObject(block.Control.Object)
	}
	// The library's code for a rare type, such as printing a BigDecimal, makes instances of that type.
	// So it would keep itself in every program, if it were followed before there is any.
	class, passed := typeTest(block)
	if !p.SkipsFailingTests || class == nil || class.Element != nil || len(p.Instances(class)) > 0 {
		p.open = append(p.open, block.Succs...)
		return
	}
	u := p.usageOf(class)
	u.waiting = append(u.waiting, block.Succs[passed])
	p.open = append(p.open, block.Succs[1-passed])
}

// typeTest returns the class that a block's exit tests for, or nil, and the successor that an instance goes to.
func typeTest(block *ir.Block) (class *classes.Class, passed int) {
	if block.Exit != ir.Branch {
		return nil, 0
	}
	test := block.Control
	if (test.Op == ir.Eq || test.Op == ir.Ne) && test.Args[1].IsZero() {
		if test.Op == ir.Eq {
			passed = 1
		}
		test = test.Args[0]
	}
	if test.Op != ir.InstanceOf {
		return nil, 0
	}
	return test.Class, passed
}
