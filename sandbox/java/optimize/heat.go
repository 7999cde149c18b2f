package optimize

import (
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// There is no profile to go by, so loops stand for time. Making code faster mostly makes it larger, and a
// module then takes longer to compile. So only the program's own code and a few parts of the library get any heat.

// busyLibrary has the beginnings of the names of the library's classes that robots spend time in.
var busyLibrary = []string{
	"gunheat/math/", "gunheat/runtime/ArrayCopy", "gunheat/runtime/Arithmetic",
	"java/awt/geom/", "sun/awt/geom/Curve", "robocode/util/", "robocode/Rules",
	"java/lang/Math", "java/lang/StrictMath", "java/lang/FdLibm", "java/lang/Powers",
	"java/util/Array", "java/util/Hash", "java/util/Linked", "java/util/PriorityQueue", "java/util/TreeMap",
	"java/util/Vector", "java/util/TimSort", "java/util/ComparableTimSort", "java/util/Collections",
}

// alwaysBusy are the runtime's classes that every program spends time in.
var alwaysBusy = []string{
	"gunheat/runtime/Heap", "gunheat/runtime/Pages", "gunheat/runtime/Collector",
	"gunheat/runtime/Marker", "gunheat/runtime/Marks", "gunheat/runtime/Cards", "gunheat/runtime/Search",
}

// rareMethods are called from busy code, but seldom.
var rareMethods = []string{
	"gunheat.runtime.Pages.refill", "gunheat.runtime.Collector.collect", "gunheat.runtime.Checks.storeAnotherClass",
	"gunheat.math.Reduction.reduceHuge", "gunheat.math.Arcs.atan2NearAxis",
	"java.util.ArrayList.grow", "java.util.ArrayDeque.grow", "java.util.PriorityQueue.grow", "java.util.Vector.grow",
	"java.util.HashMap.resize", "java.util.HashMap.treeifyBin",
	"java.util.HashMap$TreeNode.getTreeNode", "java.util.HashMap$TreeNode.putTreeVal",
	"java.util.HashMap$TreeNode.removeTreeNode",
}

// guessHeat gives each function the heat of its hottest call.
func (o *Optimizer) guessHeat() {
	var open []*ir.Func
	for _, f := range o.program.Funcs {
		f.Method.Rare = slices.Contains(rareMethods, f.Method.String())
		if slices.Contains(alwaysBusy, f.Method.Class.Name) {
			f.Heat = ir.Hot
		} else if f.Method.Class.User {
			open = append(open, f)
		}
	}
	for i := 0; i < len(open); i++ {
		open = append(open, o.heatCallees(open[i])...)
	}
}

// heatCallees returns the functions whose heat has risen.
func (o *Optimizer) heatCallees(f *ir.Func) (risen []*ir.Func) {
	depths := f.Depths()
	for _, block := range f.Blocks {
		heat := f.HeatAt(depths[block.ID])
		for _, v := range block.Values {
			for _, method := range o.program.Callees(v) {
				callee := o.bodies[method]
				if callee != nil && callee.Heat < heat && canBeBusy(method.Class) {
					callee.Heat = heat
					risen = append(risen, callee)
				}
			}
		}
	}
	return risen
}

func canBeBusy(class *classes.Class) bool { return class.User || isAmong(class, busyLibrary) }

func isAmong(class *classes.Class, beginnings []string) bool {
	begins := func(beginning string) bool { return strings.HasPrefix(class.Name, beginning) }
	return slices.ContainsFunc(beginnings, begins)
}
