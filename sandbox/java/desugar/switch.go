package desugar

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// patternSwitch writes a switch on patterns. It takes a value and the first label to try. It returns
// the index of the label that matches, the number of labels if none does, or -1 for null.
func patternSwitch(c *Code, site *classfile.Dynamic) {
	if len(c.Params) != 2 {
		panic(malformed(site))
	}
	c.LoadParam(0)
	notNull := c.skipIf(classfile.Reference, classfile.NotEqual)
	c.Push(int32(-1))
	c.Return()
	c.land(notNull)

	for index, label := range site.Arguments {
		c.LoadParam(1)
		c.Push(int32(index))
		alreadyTried := c.Add(
			classfile.Instruction{Op: classfile.If, Type: classfile.Int, Condition: classfile.Greater},
		)
		c.LoadParam(0)
		matchLabel(c, site, label)
		noMatch := c.skipIf(classfile.Int, classfile.Equal)
		c.Push(int32(index))
		c.Return()
		c.land(alreadyTried, noMatch)
	}
	c.Push(int32(len(site.Arguments)))
	c.Return()
}

// matchLabel replaces the value on the stack with whether it matches.
func matchLabel(c *Code, site *classfile.Dynamic, label any) {
	switch label := label.(type) {
	case classfile.ClassName:
		c.OnClass(classfile.InstanceOf, string(label))
	case int32:
		c.Push(label)
		c.Call(classfile.InvokeStatic, "gunheat/runtime/Checks", "isNumber", "("+objectDescriptor+"I)Z")
	case classfile.Text:
		if site.Bootstrap.Name == "enumSwitch" {
			c.pushEnumConstant(classfile.ClassOf(c.Params[0]), label)
		} else {
			c.Push(label)
		}
		c.objectsEqual()
	case *classfile.Dynamic:
		// The compiler writes EnumDesc.of(ClassDesc.of(class), name) for a constant such as Suit.CLUBS.
		class := argument[classfile.Text](argument[*classfile.Dynamic](label, 1), 1)
		c.pushEnumConstant(strings.ReplaceAll(string(class), ".", "/"), argument[classfile.Text](label, 2))
		c.objectsEqual()
	default:
		panic(malformed(site))
	}
}

func (c *Code) pushEnumConstant(class string, name classfile.Text) {
	constant := classfile.Member{Class: class, Name: string(name), Descriptor: classfile.DescriptorOf(class)}
	c.OnMember(classfile.GetStatic, constant)
}
