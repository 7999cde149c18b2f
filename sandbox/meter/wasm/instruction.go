package wasm

import "fmt"

// The opcodes that somebody treats specially. Prefixed ones follow OpPrefix.
const (
	OpUnreachable       = 0x00
	OpNop               = 0x01
	OpBlock             = 0x02
	OpLoop              = 0x03
	OpIf                = 0x04
	OpElse              = 0x05
	OpEnd               = 0x0b
	OpBr                = 0x0c
	OpBrIf              = 0x0d
	OpBrTable           = 0x0e
	OpReturn            = 0x0f
	OpCall              = 0x10
	OpCallIndirect      = 0x11
	OpDrop              = 0x1a
	OpSelect            = 0x1b
	OpSelectTyped       = 0x1c
	OpLocalGet          = 0x20
	OpLocalSet          = 0x21
	OpLocalTee          = 0x22
	OpGlobalGet         = 0x23
	OpGlobalSet         = 0x24
	OpTableGet          = 0x25
	OpTableSet          = 0x26
	OpI32Load           = 0x28
	OpF32Load           = 0x2a
	OpF64Load           = 0x2b
	OpI32Load8U         = 0x2d
	OpI32Store          = 0x36
	OpF32Store          = 0x38
	OpF64Store          = 0x39
	OpI64Store32        = 0x3e
	OpMemorySize        = 0x3f
	OpMemoryGrow        = 0x40
	OpI32Const          = 0x41
	OpI64Const          = 0x42
	OpF32Const          = 0x43
	OpF64Const          = 0x44
	OpI32Eqz            = 0x45
	OpI32LtS            = 0x48
	OpI32LeU            = 0x4d
	OpI32GeU            = 0x4f
	OpI64LtS            = 0x53
	OpI64GeS            = 0x59
	OpI64GeU            = 0x5a
	OpF32Ge             = 0x60
	OpF64Ge             = 0x66
	OpI32Add            = 0x6a
	OpI32Sub            = 0x6b
	OpI32DivS           = 0x6d
	OpI32RemU           = 0x70
	OpI32And            = 0x71
	OpI32Or             = 0x72
	OpI32Shl            = 0x74
	OpI32ShrU           = 0x76
	OpI64Add            = 0x7c
	OpI64Sub            = 0x7d
	OpI64DivS           = 0x7f
	OpI64RemU           = 0x82
	OpI64And            = 0x83
	OpI64Or             = 0x84
	OpF32Sqrt           = 0x91
	OpF32Div            = 0x95
	OpF32Copysign       = 0x98
	OpF64Sqrt           = 0x9f
	OpF64Div            = 0xa3
	OpF64Copysign       = 0xa6
	OpI64ExtendI32U     = 0xad
	OpI32ReinterpretF32 = 0xbc
	OpI64ReinterpretF64 = 0xbd
	OpF32ReinterpretI32 = 0xbe
	OpF64ReinterpretI64 = 0xbf
	OpI64Extend32S      = 0xc4
	OpRefNull           = 0xd0
	OpRefIsNull         = 0xd1
	OpRefFunc           = 0xd2
	OpPrefix            = 0xfc

	OpMemoryInit = OpPrefix<<8 | 8
	OpDataDrop   = OpPrefix<<8 | 9
	OpMemoryCopy = OpPrefix<<8 | 10
	OpMemoryFill = OpPrefix<<8 | 11
	OpTableInit  = OpPrefix<<8 | 12
	OpElemDrop   = OpPrefix<<8 | 13
	OpTableCopy  = OpPrefix<<8 | 14
	OpTableGrow  = OpPrefix<<8 | 15
	OpTableSize  = OpPrefix<<8 | 16
	OpTableFill  = OpPrefix<<8 | 17
)

// Unsupported names a WebAssembly feature that bots may not use.
type Unsupported string

// The features that are told apart in messages.
const (
	Exceptions  Unsupported = "exceptions"
	TailCalls   Unsupported = "tail calls"
	SIMD        Unsupported = "SIMD"
	Threads     Unsupported = "threads or atomics"
	References  Unsupported = "references or table instructions"
	MultiValue  Unsupported = "multi-value results"
	MultiMemory Unsupported = "several memories"
	Memory64    Unsupported = "64-bit memory"
)

func (u Unsupported) Error() string {
	return fmt.Sprintf("the module uses %s, which bots may not use", string(u))
}

// Instruction is one decoded instruction.
type Instruction struct {
	Op int
	// Index is the first immediate where that is an index or a label; for a block, its type.
	Index uint32
	// Alignment and Offset are those of a load or store.
	Alignment byte
	Offset    uint32
	// Labels are the targets of a br_table, the default last.
	Labels []uint32
	// Bytes is the whole instruction as it was written.
	Bytes []byte
}

// Instruction decodes the next instruction into in, reusing its Labels.
func (r *Reader) Instruction(in *Instruction) {
	start := r.pos
	op := int(r.Byte())
	in.Index = 0
	switch {
	case op >= OpI32Eqz && op <= OpI64Extend32S:
	case op >= OpLocalGet && op <= OpTableSet, op == OpBr, op == OpBrIf, op == OpCall, op == OpRefFunc:
		in.Index = r.U32()
	case op >= OpI32Load && op <= OpI64Store32:
		alignment := r.U32()
		if alignment > 3 {
			r.Damaged("a memory access has alignment %d", alignment)
		}
		in.Alignment = byte(alignment)
		in.Offset = r.U32()
	case op == OpPrefix:
		op = r.prefixed(in)
	default:
		r.immediates(op, in)
	}
	in.Op, in.Bytes = op, r.data[start:r.pos]
}

func (r *Reader) immediates(op int, in *Instruction) {
	switch op {
	case OpUnreachable, OpNop, OpElse, OpEnd, OpReturn, OpDrop, OpSelect, OpRefIsNull:
	case OpBlock, OpLoop, OpIf:
		blockType := r.Byte()
		if blockType < Void || blockType > I32 {
			r.Fail(MultiValue)
		}
		in.Index = uint32(blockType)
	case OpBrTable:
		in.Labels = in.Labels[:0]
		for range r.Count() + 1 {
			in.Labels = append(in.Labels, r.U32())
		}
	case OpCallIndirect:
		in.Index = r.U32()
		r.U32()
	case OpSelectTyped:
		if r.Byte() != 1 {
			r.Fail(MultiValue)
		}
		in.Index = uint32(r.Byte())
	case OpMemorySize, OpMemoryGrow:
		r.firstMemory()
	case OpI32Const:
		in.Index = uint32(r.Signed(32))
	case OpI64Const:
		r.Signed(64)
	case OpF32Const:
		r.Bytes(4)
	case OpF64Const:
		r.Bytes(8)
	case OpRefNull:
		in.Index = uint32(r.Byte())
	case 0x06, 0x07, 0x08, 0x09, 0x0a, 0x18, 0x19, 0x1f:
		r.Fail(Exceptions)
	case 0x12, 0x13, 0x15:
		r.Fail(TailCalls)
	case 0x14, 0xd3, 0xd4, 0xd5, 0xd6, 0xfb:
		r.Fail(References)
	case 0xfd:
		r.Fail(SIMD)
	case 0xfe:
		r.Fail(Threads)
	default:
		r.Damaged("instruction %#x is unknown", op)
	}
}

func (r *Reader) prefixed(in *Instruction) int {
	code := r.U32()
	if code > OpTableFill&0xff {
		r.Damaged("instruction 0xfc %d is unknown", code)
		return OpPrefix
	}
	op := OpPrefix<<8 | int(code)
	switch op {
	case OpMemoryInit:
		in.Index = r.U32()
		r.firstMemory()
	case OpMemoryCopy:
		r.firstMemory()
		r.firstMemory()
	case OpMemoryFill:
		r.firstMemory()
	case OpTableInit, OpTableCopy:
		in.Index = r.U32()
		r.U32()
	case OpDataDrop, OpElemDrop, OpTableGrow, OpTableSize, OpTableFill:
		in.Index = r.U32()
	}
	return op
}

func (r *Reader) firstMemory() {
	if r.Byte() != 0 {
		r.Fail(MultiMemory)
	}
}

// Offset reads the constant address of a data or element segment.
func (r *Reader) Offset() uint32 {
	op := r.Byte()
	offset := r.Signed(32)
	end := r.Byte()
	if op != OpI32Const || end != OpEnd {
		r.Fail(Unsupported("a segment at a computed address"))
	}
	return uint32(offset)
}

// AppendOffset is the inverse of Reader.Offset.
func AppendOffset(out []byte, offset uint32) []byte {
	return append(AppendSigned(append(out, OpI32Const), int64(int32(offset))), OpEnd)
}
