package desugar

import (
	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// Initializer initialises a class while the program runs. Before a use of the class, the program
// calls Run unless Started is true.
type Initializer struct {
	Started *classes.Field
	Run     *classes.Method
}

// Initializer returns the initialiser of a class. In Java, it would be:
//
//	if (failed) throw Failures.notInitialized(name);
//	started = true;
//	try { initialise the supertypes; run the static initialiser; }
//	catch (Throwable t) { failed = true; started = false; throw Failures.inInitializer(t); }
func (g *Generator) Initializer(class *classes.Class) Initializer {
	if known, ok := g.initializers[class]; ok {
		return known
	}
	const failures = "gunheat/runtime/Failures"
	file := g.NewClass(class, "Initializer")
	started := AddField(file, classfile.Static, "started", "Z")
	failed := AddField(file, classfile.Static, "failed", "Z")
	c := AddMethod(file, classfile.Static, "run", "()V")

	c.OnMember(classfile.GetStatic, failed)
	firstTime := c.skipIf(classfile.Int, classfile.Equal)
	c.Push(classfile.Text(class.String()))
	c.Call(classfile.InvokeStatic, failures, "notInitialized", "("+stringDescriptor+")Ljava/lang/Throwable;")
	c.Add(classfile.Instruction{Op: classfile.Throw})

	c.land(firstTime)
	c.setFlag(started, 1)
	start := len(c.Instructions)
	for _, first := range class.InitializedFirst() {
		c.OnClass(classfile.Initialize, first.Name)
	}
	if class.StaticInitializer() != nil {
		c.Call(classfile.InvokeStatic, class.Name, "<clinit>", "()V")
	}
	c.Return()

	c.Handlers = []classfile.Handler{{Start: start, End: len(c.Instructions), Target: len(c.Instructions)}}
	c.setFlag(failed, 1)
	c.setFlag(started, 0)
	c.Call(classfile.InvokeStatic, failures, "inInitializer", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;")
	c.Add(classfile.Instruction{Op: classfile.Throw})

	defined := g.loader.Define(file, class)
	g.initializers[class] = Initializer{Started: defined.Field("started"), Run: defined.Method("run")}
	return g.initializers[class]
}

func (c *Code) setFlag(flag classfile.Member, value int32) {
	c.Push(value)
	c.OnMember(classfile.PutStatic, flag)
}
