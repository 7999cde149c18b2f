package reach

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// Callees lists the methods that a value can call by name or virtually.
func (p *Program) Callees(v *ir.Value) []*classes.Method {
	switch v.Op {
	case ir.Call:
		return []*classes.Method{v.Method}
	case ir.CallVirtual:
		return p.Targets(v.Selector())
	}
	return nil
}

// Group is a set of functions that can all lead to each other.
type Group struct {
	Funcs []*ir.Func
	// Recursive is false only for a lone function that does not call itself.
	Recursive bool
}

// CalleesFirst sorts the functions into groups, each after all that it calls. These are the strongly
// connected components of the call graph, found by Tarjan's algorithm.
func (p *Program) CalleesFirst() (groups []Group) {
	type node struct {
		f             *ir.Func
		number, low   int
		grouped, self bool
	}
	nodes := map[*classes.Method]*node{}
	for _, f := range p.Funcs {
		nodes[f.Method] = &node{f: f}
	}
	var open []*node
	visited := 0
	var visit func(*node)
	follow := func(n, callee *node) {
		if callee.number == 0 {
			visit(callee)
		}
		if !callee.grouped {
			n.low = min(n.low, callee.low)
		}
		n.self = n.self || callee == n
	}
	visit = func(n *node) {
		visited++
		n.number = visited
		n.low = visited
		first := len(open)
		open = append(open, n)
		for v := range n.f.AllValues() {
			for _, method := range p.Callees(v) {
				if callee := nodes[method]; callee != nil {
					follow(n, callee)
				}
			}
		}
		if n.low < n.number {
			return
		}
		group := Group{Recursive: n.self || len(open)-first > 1}
		for i := len(open) - 1; i >= first; i-- {
			open[i].grouped = true
			group.Funcs = append(group.Funcs, open[i].f)
		}
		open = open[:first]
		groups = append(groups, group)
	}
	for _, f := range p.Funcs {
		if nodes[f.Method].number == 0 {
			visit(nodes[f.Method])
		}
	}
	return groups
}
