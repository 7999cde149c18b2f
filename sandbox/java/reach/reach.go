// Package reach finds the part of a program that can run, by rapid type analysis: a virtual call
// reaches only the methods of classes that reachable code makes instances of.
package reach

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// Inputs are what the analysis starts from.
type Inputs struct {
	Loader *classes.Loader
	Roots  []*classes.Method
	// Body gives a method's body, and Static the value that a static field starts with.
	Body        func(*classes.Method) *ir.Func
	Static      func(*classes.Field) classes.Constant
	Initializer func(*classes.Class) desugar.Initializer
	// SkipsFailingTests leaves out the code behind an instanceof that no object can pass. The optimiser
	// must then remove that code.
	SkipsFailingTests bool
}

// Program is all that can be reached. Its lists are in the order of discovery, which is the same on every run.
type Program struct {
	Inputs
	Funcs []*ir.Func
	// Imports are the methods that the host supplies.
	Imports      []*classes.Method
	Instantiated []*classes.Class
	Selectors    []classes.Selector
	// Missing has the values that stand for what the program lacks.
	Missing []*ir.Value

	methods   map[*classes.Method]bool
	objects   map[*classes.Object]bool
	read      map[*classes.Field]bool
	targets   map[classes.Selector][]*classes.Method
	classes   map[*classes.Class]*usage
	unscanned []*classes.Method
	scanned   map[*ir.Block]bool
	// open lists the blocks that are known to be reachable, and may not have been scanned.
	open []*ir.Block
}

// usage is what the program does with one class.
type usage struct {
	instantiated bool
	// instances lists the instantiated classes that extend or implement it, itself included.
	instances []*classes.Class
	selectors []classes.Selector
	// lazyObjects are its instances whose fields count only once they are read, and readFields its fields that are.
	lazyObjects []*classes.Object
	readFields  []*classes.Field
	// waiting are the blocks that can run only once it has an instance.
	waiting []*ir.Block
}

// alwaysInstantiated are made by the runtime itself.
var alwaysInstantiated = []string{
	"java/lang/Class", "java/lang/String", "[Ljava/lang/Object;", "[Z", "[B", "[C", "[S", "[I", "[J", "[F", "[D",
}

// Analyse follows the program from its roots.
func Analyse(inputs Inputs) *Program {
	p := &Program{
		Inputs:  inputs,
		methods: map[*classes.Method]bool{},
		objects: map[*classes.Object]bool{},
		read:    map[*classes.Field]bool{},
		targets: map[classes.Selector][]*classes.Method{},
		classes: map[*classes.Class]*usage{},
		scanned: map[*ir.Block]bool{},
	}
	for _, name := range alwaysInstantiated {
		p.instantiate(p.Loader.Need(name))
	}
	for _, root := range p.Roots {
		p.reachMethod(root)
	}
	for i := 0; i < len(p.unscanned); i++ {
		f := p.Body(p.unscanned[i])
		p.Funcs = append(p.Funcs, f)
		p.open = append(p.open, f.Blocks[0])
		p.scanOpenBlocks()
	}
	return p
}

// Targets lists the methods that a virtual call can run.
func (p *Program) Targets(selector classes.Selector) []*classes.Method { return p.targets[selector] }

// Instances lists the instantiated classes that are subtypes of a class.
func (p *Program) Instances(class *classes.Class) []*classes.Class {
	if class == nil {
		return nil
	}
	if class.Element == nil {
		return p.usageOf(class).instances
	}
	return slices.DeleteFunc(
		slices.Clone(p.Instantiated),
		func(other *classes.Class) bool { return !other.IsSubtypeOf(class) },
	)
}

// Reads reports whether any code reads a field.
func (p *Program) Reads(field *classes.Field) bool { return p.read[field] }

func (p *Program) usageOf(class *classes.Class) *usage {
	if p.classes[class] == nil {
		p.classes[class] = &usage{}
	}
	return p.classes[class]
}

func (p *Program) scanValue(v *ir.Value) {
	for _, arg := range v.Args {
		if arg.Op == ir.Object {
			p.reachObject(arg.Object)
		}
	}
	switch v.Op {
	case ir.Call:
		p.reachMethod(v.Method)
	case ir.CallVirtual:
		p.reachSelector(v.Selector())
	case ir.New, ir.NewArray:
		p.instantiate(v.Class)
	case ir.CastCheck, ir.InstanceOf:
		p.mention(v.Class)
	case ir.Initialize:
		p.reachMethod(p.Initializer(v.Class).Run)
	case ir.GetField, ir.GetStatic:
		p.readField(v.Field)
	case ir.Missing:
		p.Missing = append(p.Missing, v)
	}
}

func (p *Program) reachMethod(method *classes.Method) {
	if p.methods[method] {
		return
	}
	p.methods[method] = true
	if method.ImportModule != "" {
		p.Imports = append(p.Imports, method)
	} else {
		p.unscanned = append(p.unscanned, method)
	}
}

func (p *Program) reachSelector(selector classes.Selector) {
	if _, known := p.targets[selector]; known {
		return
	}
	p.targets[selector] = nil
	p.Selectors = append(p.Selectors, selector)
	receivers := p.usageOf(selector.Class)
	receivers.selectors = append(receivers.selectors, selector)
	for _, class := range receivers.instances {
		p.dispatch(selector, class)
	}
}

func (p *Program) dispatch(selector classes.Selector, class *classes.Class) {
	target := class.Select(selector.Method)
	if !slices.Contains(p.targets[selector], target) {
		p.targets[selector] = append(p.targets[selector], target)
		p.reachMethod(target)
	}
}

func (p *Program) instantiate(class *classes.Class) {
	if p.usageOf(class).instantiated {
		return
	}
	p.usageOf(class).instantiated = true
	p.Instantiated = append(p.Instantiated, class)
	for _, supertype := range class.Supertypes() {
		u := p.usageOf(supertype)
		u.instances = append(u.instances, class)
		p.open = append(p.open, u.waiting...)
		u.waiting = nil
		for _, selector := range u.selectors {
			p.dispatch(selector, class)
		}
	}
	p.reachObject(p.Loader.Mirror(class))
}

// mention counts an array type as instantiated once it is named, since reflection can make any array.
func (p *Program) mention(class *classes.Class) {
	for ; class != nil && class.Element != nil; class = class.Element {
		p.instantiate(class)
	}
}
