package desugar

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

const (
	builderClass     = "java/lang/StringBuilder"
	stringDescriptor = "Ljava/lang/String;"
	// In a recipe, these stand for the next of the call's arguments, and for the next constant.
	argumentMark = "\x01"
	constantMark = "\x02"
)

// concatenate writes Java's + on strings with a StringBuilder, as compilers did before Java 9.
func concatenate(c *Code, site *classfile.Dynamic) {
	recipe := strings.Repeat(argumentMark, len(c.Params))
	if site.Bootstrap.Name == "makeConcatWithConstants" {
		recipe = string(argument[classfile.Text](site, 0))
	}
	if strings.Count(recipe, argumentMark) != len(c.Params) {
		panic(malformed(site))
	}
	c.beginString()
	nextParam := 0
	nextConstant := 1
	for {
		mark := strings.IndexAny(recipe, argumentMark+constantMark)
		if mark < 0 {
			break
		}
		c.appendText(recipe[:mark])
		if recipe[mark:mark+1] == argumentMark {
			c.LoadParam(nextParam)
			c.appendValue(c.Params[nextParam])
			nextParam++
		} else {
			c.appendText(string(argument[classfile.Text](site, nextConstant)))
			nextConstant++
		}
		recipe = recipe[mark+1:]
	}
	c.appendText(recipe)
	c.returnString()
}

func (c *Code) beginString() {
	c.OnClass(classfile.New, builderClass)
	c.Dup()
	c.Call(classfile.InvokeSpecial, builderClass, "<init>", "()V")
}

func (c *Code) appendText(text string) {
	if text != "" {
		c.Push(classfile.Text(text))
		c.appendValue(stringDescriptor)
	}
}

func (c *Code) appendValue(descriptor string) {
	switch kind := classfile.TypeOf(descriptor); {
	case kind == classfile.Byte || kind == classfile.Short:
		descriptor = "I"
	case kind == classfile.Reference && descriptor != stringDescriptor:
		descriptor = objectDescriptor
	}
	c.Call(classfile.InvokeVirtual, builderClass, "append", "("+descriptor+")L"+builderClass+";")
}

func (c *Code) returnString() {
	c.Call(classfile.InvokeVirtual, builderClass, "toString", "()"+stringDescriptor)
	c.Return()
}
