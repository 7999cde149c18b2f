package wasm

// IsLoad reports whether an instruction reads a number from memory.
func IsLoad(op int) bool { return op >= OpI32Load && op < OpI32Store }

// IsStore reports whether an instruction writes a number to memory.
func IsStore(op int) bool { return op >= OpI32Store && op <= OpI64Store32 }

// AccessBytes is how many bytes a load or store touches.
func AccessBytes(op int) int64 {
	return [...]int64{
		4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, // loads
		4, 8, 4, 8, 1, 2, 1, 2, 4, // stores
	}[op-OpI32Load]
}

// StoredType is the type of the value that a store takes.
func StoredType(op int) byte {
	return [...]byte{I32, I64, F32, F64, I32, I32, I64, I64, I64}[op-OpI32Store]
}

// effects has the instructions that only compute: they cannot branch, call or trap.
var effects = []struct{ first, last, operands, results int }{
	{OpNop, OpBlock, 0, 0},
	{OpDrop, OpDrop, 1, 0},
	{OpSelect, OpSelectTyped, 3, 1},
	{OpGlobalGet, OpGlobalGet, 0, 1},
	{OpGlobalSet, OpGlobalSet, 1, 0},
	{OpI32Const, OpF64Const, 0, 1},
	{OpI32Eqz, OpI32Eqz, 1, 1},
	{0x46, 0x4f, 2, 1}, // comparisons of i32
	{0x50, 0x50, 1, 1}, // i64.eqz
	{0x51, 0x66, 2, 1}, // comparisons of the other types
	{0x67, 0x69, 1, 1}, // counting the bits of an i32
	{OpI32Add, OpI32DivS - 1, 2, 1},
	{OpI32RemU + 1, 0x78, 2, 1}, // logic and shifts
	{0x79, 0x7b, 1, 1},          // counting the bits of an i64
	{OpI64Add, OpI64DivS - 1, 2, 1},
	{OpI64RemU + 1, 0x8a, 2, 1}, // logic and shifts
	{0x8b, OpF32Sqrt, 1, 1},
	{OpF32Sqrt + 1, OpF32Copysign, 2, 1},
	{OpF32Copysign + 1, OpF64Sqrt, 1, 1},
	{OpF64Sqrt + 1, OpF64Copysign, 2, 1},
	{0xa7, 0xa7, 1, 1},                      // i32.wrap_i64
	{0xac, OpI64ExtendI32U, 1, 1},           // widening
	{0xb2, OpI64Extend32S, 1, 1},            // the other conversions that cannot fail
	{OpPrefix << 8, OpMemoryInit - 1, 1, 1}, // conversions that saturate
}

// PlainEffect says how many values an instruction takes and leaves, if it only computes.
// It knows nothing of locals and memory.
func PlainEffect(op int) (operands, results int, isPlain bool) {
	for _, e := range effects {
		if op >= e.first && op <= e.last {
			return e.operands, e.results, true
		}
	}
	return 0, 0, false
}
