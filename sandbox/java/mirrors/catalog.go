package mirrors

import (
	"slices"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
)

// commonInStreams are the library's classes that a stream may bring, even if the program never names them.
var commonInStreams = []string{
	"java/lang/Boolean", "java/lang/Byte", "java/lang/Character", "java/lang/Short", "java/lang/Integer",
	"java/lang/Long", "java/lang/Float", "java/lang/Double",
	"java/util/ArrayList", "java/util/LinkedList", "java/util/Vector", "java/util/Arrays$ArrayList",
	"java/util/HashMap", "java/util/LinkedHashMap", "java/util/TreeMap", "java/util/Hashtable",
	"java/util/HashSet", "java/util/TreeSet",
	"java/awt/geom/Point2D$Double", "java/awt/geom/Point2D$Float",
}

// bindCatalog gives bodies to the methods of Catalog.java. Neither list is made unless the program can ask for it.
func (d *Describer) bindCatalog() {
	lists := map[string]func() []*classes.Class{"ownClasses": d.loader.OwnClasses, "streamClasses": d.streamClasses}
	for name, list := range lists {
		d.loader.Need("gunheat/reflect/Catalog").Method(name).Code = func() (*classfile.Code, error) {
			code := &desugar.Code{Result: classArray}
			code.Push(d.mirrorsOf(list()))
			code.Return()
			return &code.Code, nil
		}
	}
}

// streamClasses lists what can be serialized of the program's own classes, of those that they name, and of
// the common ones.
func (d *Describer) streamClasses() (list []*classes.Class) {
	names := slices.Clone(commonInStreams)
	for _, class := range d.loader.OwnClasses() {
		names = append(names, class.File.Mentions...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		class := d.loader.LoadIfUsable(name)
		if d.isSerializable(class) {
			list = append(list, class)
		}
	}
	return list
}
