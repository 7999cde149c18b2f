package meter

import "github.com/gunheat/gunheat/sandbox/meter/wasm"

// PricesVersion is the fuel version of a result. It rises whenever the same built bot could be charged
// differently or be suspended at another place: for a price, the position of a check, an interpreter,
// its patch or its SDK. It also rises with the Java translator's version, and with the default budget,
// which ladders play at. TestFuelChangesOnlyWithItsVersion in package battle holds it to that.
const PricesVersion = 2

const (
	callPrice = 4
	// slowPrice is for indirect calls, division, square roots and the start of a bulk operation.
	slowPrice = 8
	// A bulk operation also pays 1 for each 8 bytes, and growing memory 1,024 for each page.
	bytesPerFuelShift = 3
	pagePriceShift    = 10
)

// PagePrice is the fuel for one more page of memory.
const PagePrice = 1 << pagePriceShift

func price(op int) int64 {
	switch {
	case op == wasm.OpBlock, op == wasm.OpElse, op == wasm.OpEnd, op == wasm.OpNop:
		// They cost no time. A loop's own 1 is paid on the way in, and each branch back pays too.
		return 0
	case op == wasm.OpCall:
		return callPrice
	case op >= wasm.OpI32DivS && op <= wasm.OpI32RemU, op >= wasm.OpI64DivS && op <= wasm.OpI64RemU,
		op == wasm.OpF32Div, op == wasm.OpF64Div, op == wasm.OpF32Sqrt, op == wasm.OpF64Sqrt,
		op == wasm.OpCallIndirect, op >= wasm.OpMemoryInit:
		return slowPrice
	case op == wasm.OpMemoryGrow:
		// It leaves native code, even to grow by nothing.
		return HostCallPrice
	}
	return 1
}

// HostCallPrice is the least that it costs to leave the guest for the host.
const HostCallPrice = 100

// FrameWeight stands for the native stack that a call takes. Instructions count because any
// intermediate value may be given a slot.
func FrameWeight(locals, instructions int) int64 { return int64(8 + locals + instructions/4) }
