package classfile

// Families of opcodes go through the types in these orders.
var (
	stackTypes   = []Type{Int, Long, Float, Double, Reference, Void}
	elementTypes = []Type{Int, Long, Float, Double, Reference, Byte, Char, Short}
	// newArrayTypes begin at the operand 4 of newarray.
	newArrayTypes = []Type{Boolean, Char, Float, Double, Byte, Short, Int, Long}
)

// smallConstants are those of the opcodes from aconst_null to dconst_1.
var smallConstants = []any{
	nil, int32(-1), int32(0), int32(1), int32(2), int32(3), int32(4), int32(5),
	int64(0), int64(1), float32(0), float32(1), float32(2), float64(0), float64(1),
}

// conversions are those of the opcodes from i2l to i2s.
var conversions = [][2]Type{
	{Int, Long}, {Int, Float}, {Int, Double},
	{Long, Int}, {Long, Float}, {Long, Double},
	{Float, Int}, {Float, Long}, {Float, Double},
	{Double, Int}, {Double, Long}, {Double, Float},
	{Int, Byte}, {Int, Char}, {Int, Short},
}

// decoder reads one method's bytecode. The targets that it gives are still offsets.
type decoder struct {
	reader
	pool   *pool
	length int
}

func (d *decoder) offset() int { return d.length - len(d.rest) }

// instruction follows the groups of chapter 7 of the JVM's specification.
func (d *decoder) instruction() Instruction {
	start := d.offset()
	switch opcode := d.u8(); {
	case opcode <= 0x14:
		return d.constant(opcode)
	case opcode <= 0x35:
		return d.variable(opcode-0x15, Load, ArrayLoad)
	case opcode <= 0x56:
		return d.variable(opcode-0x36, Store, ArrayStore)
	case opcode <= 0x5f:
		return shuffle(opcode)
	case opcode <= 0x98:
		return d.arithmetic(opcode)
	case opcode <= 0xb1:
		return d.control(opcode, start)
	case opcode <= 0xc3:
		return d.reference(opcode)
	default:
		return d.extended(opcode, start)
	}
}

func (d *decoder) constant(opcode int) Instruction {
	switch opcode {
	case 0x00:
		return Instruction{Op: Nop}
	case 0x10: // bipush
		return Instruction{Op: Push, Constant: int32(d.s8())}
	case 0x11: // sipush
		return Instruction{Op: Push, Constant: int32(d.s16())}
	case 0x12: // ldc
		return Instruction{Op: Push, Constant: d.pool.constant(d.u8())}
	case 0x13, 0x14: // ldc_w, ldc2_w
		return Instruction{Op: Push, Constant: d.pool.constant(d.u16())}
	}
	return Instruction{Op: Push, Constant: smallConstants[opcode-0x01]}
}

// variable decodes a load or a store by its place in its group. Five name their local, twenty have
// one of the first four locals built in, and eight are for arrays.
func (d *decoder) variable(place int, local, array Op) Instruction {
	switch {
	case place < 5:
		return Instruction{Op: local, Type: stackTypes[place], Local: d.u8()}
	case place < 25:
		return Instruction{Op: local, Type: stackTypes[(place-5)/4], Local: (place - 5) % 4}
	}
	return Instruction{Op: array, Type: elementTypes[place-25]}
}

func shuffle(opcode int) Instruction {
	switch {
	case opcode <= 0x58: // pop, pop2
		return Instruction{Op: Pop, Number: opcode - 0x56}
	case opcode <= 0x5e: // dup to dup2_x2
		return Instruction{Op: Dup, Number: 1 + (opcode-0x59)/3, Depth: (opcode - 0x59) % 3}
	}
	return Instruction{Op: Swap}
}

func (d *decoder) arithmetic(opcode int) Instruction {
	switch {
	case opcode <= 0x77: // iadd to dneg
		return Instruction{Op: Add + Op((opcode-0x60)/4), Type: stackTypes[(opcode-0x60)%4]}
	case opcode <= 0x83: // ishl to lxor
		return Instruction{Op: Shl + Op((opcode-0x78)/2), Type: stackTypes[(opcode-0x78)%2]}
	case opcode == 0x84:
		return Instruction{Op: Increment, Local: d.u8(), Number: d.s8()}
	case opcode <= 0x93:
		conversion := conversions[opcode-0x85]
		return Instruction{Op: Convert, Type: conversion[0], To: conversion[1]}
	case opcode == 0x94:
		return Instruction{Op: Compare, Type: Long, Number: -1}
	}
	// fcmpl, fcmpg, dcmpl, dcmpg
	return Instruction{Op: Compare, Type: stackTypes[2+(opcode-0x95)/2], Number: (opcode-0x95)%2*2 - 1}
}

func (d *decoder) control(opcode, start int) Instruction {
	switch {
	case opcode <= 0x9e: // ifeq to ifle
		return Instruction{Op: IfZero, Type: Int, Condition: Condition(opcode - 0x99), Target: start + d.s16()}
	case opcode <= 0xa4: // if_icmpeq to if_icmple
		return Instruction{Op: If, Type: Int, Condition: Condition(opcode - 0x9f), Target: start + d.s16()}
	case opcode <= 0xa6: // if_acmpeq, if_acmpne
		return Instruction{Op: If, Type: Reference, Condition: Condition(opcode - 0xa5), Target: start + d.s16()}
	case opcode == 0xa7:
		return Instruction{Op: Goto, Target: start + d.s16()}
	case opcode == 0xa8:
		return Instruction{Op: Jsr, Target: start + d.s16()}
	case opcode == 0xa9:
		return Instruction{Op: Ret, Local: d.u8()}
	case opcode <= 0xab:
		return d.switchOn(opcode == 0xaa, start)
	}
	return Instruction{Op: Return, Type: stackTypes[opcode-0xac]}
}

func (d *decoder) switchOn(isTable bool, start int) Instruction {
	d.bytes(-d.offset() & 3) // padding
	in := Instruction{Op: Switch, Target: start + d.s32()}
	if isTable {
		low := d.s32()
		high := d.s32()
		for value := low; value <= high; value++ {
			in.Cases = append(in.Cases, Case{Value: int32(value), Target: start + d.s32()})
		}
		return in
	}
	for i := range d.s32() {
		in.Cases = append(in.Cases, Case{Value: int32(d.s32()), Target: start + d.s32()})
		if i > 0 && in.Cases[i].Value <= in.Cases[i-1].Value {
			panic(damage("the cases of a switch are out of order"))
		}
	}
	return in
}

func (d *decoder) reference(opcode int) Instruction {
	switch opcode {
	case 0xb9: // invokeinterface
		member := d.pool.member(d.u16(), InvokeVirtual)
		d.u16()
		return Instruction{Op: InvokeVirtual, Member: member}
	case 0xba:
		site := d.pool.dynamic(d.u16(), tagInvokeDynamic)
		d.u16()
		return Instruction{Op: InvokeDynamic, Constant: site}
	case 0xbb:
		return Instruction{Op: New, Class: d.pool.className(d.u16())}
	case 0xbc: // newarray
		element := d.u8() - 4
		if element < 0 || element >= len(newArrayTypes) {
			panic(damage("an array has an unknown type"))
		}
		return Instruction{Op: NewArray, Class: "[" + string(newArrayTypes[element]), Number: 1}
	case 0xbd: // anewarray
		return Instruction{Op: NewArray, Class: "[" + DescriptorOf(d.pool.className(d.u16())), Number: 1}
	case 0xbe:
		return Instruction{Op: ArrayLength}
	case 0xbf:
		return Instruction{Op: Throw}
	case 0xc0:
		return Instruction{Op: CheckCast, Class: d.pool.className(d.u16())}
	case 0xc1:
		return Instruction{Op: InstanceOf, Class: d.pool.className(d.u16())}
	case 0xc2, 0xc3:
		return Instruction{Op: Monitor}
	}
	op := GetStatic + Op(opcode-0xb2) // getstatic to invokestatic
	return Instruction{Op: op, Member: d.pool.member(d.u16(), op)}
}

func (d *decoder) extended(opcode, start int) Instruction {
	switch opcode {
	case 0xc4:
		return d.wide(d.u8())
	case 0xc5: // multianewarray
		return Instruction{Op: NewArray, Class: d.pool.className(d.u16()), Number: d.u8()}
	case 0xc6, 0xc7: // ifnull, ifnonnull
		return Instruction{Op: IfZero, Type: Reference, Condition: Condition(opcode - 0xc6), Target: start + d.s16()}
	case 0xc8:
		return Instruction{Op: Goto, Target: start + d.s32()}
	case 0xc9:
		return Instruction{Op: Jsr, Target: start + d.s32()}
	}
	panic(damaged("it has the unknown opcode %#x", opcode))
}

func (d *decoder) wide(opcode int) Instruction {
	switch {
	case opcode >= 0x15 && opcode <= 0x19:
		return Instruction{Op: Load, Type: stackTypes[opcode-0x15], Local: d.u16()}
	case opcode >= 0x36 && opcode <= 0x3a:
		return Instruction{Op: Store, Type: stackTypes[opcode-0x36], Local: d.u16()}
	case opcode == 0x84:
		return Instruction{Op: Increment, Local: d.u16(), Number: d.s16()}
	case opcode == 0xa9:
		return Instruction{Op: Ret, Local: d.u16()}
	}
	panic(damaged("the opcode %#x cannot be wide", opcode))
}
