package desugar

import "github.com/gunheat/gunheat/sandbox/java/classfile"

// Code is the body of a method that is being written.
type Code struct {
	classfile.Code
	// Params and Result are descriptors. The receiver, if there is one, is the first parameter.
	Params []string
	Result string
}

// AddMethod adds a public method to a class, and returns its empty body.
func AddMethod(file *classfile.Class, flags classfile.Flags, name, descriptor string) *Code {
	c := &Code{}
	c.Params, c.Result = classfile.SplitDescriptor(descriptor)
	if !flags.Has(classfile.Static) {
		c.Params = append([]string{classfile.DescriptorOf(file.Name)}, c.Params...)
	}
	file.Methods = append(file.Methods, classfile.Method{
		Flags: flags | classfile.Public, Name: name, Descriptor: descriptor,
		Code: func() (*classfile.Code, error) { return &c.Code, nil },
	})
	return c
}

// AddField adds a field to a class, and returns a reference to it.
func AddField(file *classfile.Class, flags classfile.Flags, name, descriptor string) classfile.Member {
	file.Fields = append(file.Fields, classfile.Field{Flags: flags, Name: name, Descriptor: descriptor})
	return classfile.Member{Class: file.Name, Name: name, Descriptor: descriptor}
}

// Add appends an instruction, and returns its index.
func (c *Code) Add(in classfile.Instruction) int {
	c.Instructions = append(c.Instructions, in)
	return len(c.Instructions) - 1
}

// Push loads a constant.
func (c *Code) Push(constant any) {
	c.Add(classfile.Instruction{Op: classfile.Push, Constant: constant})
}

// Dup copies the reference on top of the stack.
func (c *Code) Dup() { c.Add(classfile.Instruction{Op: classfile.Dup, Number: 1}) }

// OnClass adds an instruction that names a class.
func (c *Code) OnClass(op classfile.Op, class string) {
	c.Add(classfile.Instruction{Op: op, Class: class})
}

// OnMember adds an instruction that names a field or a method.
func (c *Code) OnMember(op classfile.Op, member classfile.Member) {
	c.Add(classfile.Instruction{Op: op, Member: member})
}

// Call adds one of the three kinds of call.
func (c *Code) Call(op classfile.Op, class, name, descriptor string) {
	c.OnMember(op, classfile.Member{Class: class, Name: name, Descriptor: descriptor})
}

// LoadParam loads one of Params.
func (c *Code) LoadParam(index int) {
	local := 0
	for _, earlier := range c.Params[:index] {
		local += classfile.TypeOf(earlier).Words()
	}
	c.Add(classfile.Instruction{Op: classfile.Load, Type: classfile.TypeOf(c.Params[index]).OnStack(), Local: local})
}

// Return returns what is on the stack.
func (c *Code) Return() {
	c.Add(classfile.Instruction{Op: classfile.Return, Type: classfile.TypeOf(c.Result).OnStack()})
}

// skipIf adds a branch that takes one value from the stack. It leads to where land is next called with it.
func (c *Code) skipIf(kind classfile.Type, condition classfile.Condition) (branch int) {
	return c.Add(classfile.Instruction{Op: classfile.IfZero, Type: kind, Condition: condition})
}

func (c *Code) land(branches ...int) {
	for _, branch := range branches {
		c.Instructions[branch].Target = len(c.Instructions)
	}
}
