package ir

// Op is what a value computes or does.
type Op byte

// The ops. Each comment gives the arguments, and then any other fields of Value that the op uses.
const (
	// These three belong to no block.
	Const  Op = iota // Bits
	Object           // Object
	Param            // Bits is its index

	Phi // one argument for each of the block's predecessors

	// Arithmetic, with the meaning that WebAssembly gives it.
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	UShr
	Min
	Max
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Neg
	Abs
	Sqrt
	Floor
	Ceil
	Rint
	LeadingZeros
	TrailingZeros
	BitCount
	ExtendByte
	ExtendShort
	Convert     // It rounds towards zero and saturates, as Java does.
	Reinterpret // It keeps the bits, and also turns references into addresses and back.

	Select      // if true, if false, condition
	ArrayLength // array; that of null is 0
	ClassOf     // object
	InstanceOf  // object; Class

	GetField  // object; Field
	GetStatic // Field
	ArrayLoad // array, index; Element
	Load      // address; Element, and Bits is an offset
	GetGlobal // Bits is its index

	PutField   // object, value; Field
	PutStatic  // value; Field
	ArrayStore // array, index, value; Element
	Store      // address, value; Element, and Bits is an offset
	SetGlobal  // value; Bits is its index
	CopyMemory // to, from, length
	FillMemory // to, byte, length
	GrowMemory // pages
	StackTop   // It gives the end of the references that the calls in progress have saved.
	Missing    // Object is the name of what the program lacks. It does nothing, and leads to a warning.
	Caught     // It begins each block that exceptions lead to, and gives the exception.

	// The rest can throw.
	NullCheck   // object
	BoundsCheck // array, index, length; it fails for null too
	ZeroCheck   // divisor
	CastCheck   // object; Class
	Throw       // exception; without a Site, it adds nothing to the stack trace
	Initialize  // Class
	New         // Class
	NewArray    // length; Class
	Call        // arguments; Method
	CallVirtual // arguments; Class, Method
)

// The module's globals. The last two tell the runtime more about a check that has failed.
const (
	PendingException = iota
	FailedObject
	FailedDetail
	Globals
)

// IsArithmetic reports whether Fold can compute the op.
func (op Op) IsArithmetic() bool { return op >= Add && op <= Reinterpret }

// IsComparison reports whether the op is one of Eq to Ge.
func (op Op) IsComparison() bool { return op >= Eq && op <= Ge }

// Opposite returns the comparison of whole numbers that is true whenever this one is false.
func (op Op) Opposite() Op { return opposites[op] }

var opposites = map[Op]Op{Eq: Ne, Ne: Eq, Lt: Ge, Ge: Lt, Gt: Le, Le: Gt}

// IsPure reports whether the result depends on nothing but the arguments.
func (op Op) IsPure() bool { return op <= InstanceOf }

// HasEffect reports whether a value must be kept even if nothing uses its result.
func (op Op) HasEffect() bool { return op >= PutField }

// CanThrow reports whether the op can end in an exception.
func (op Op) CanThrow() bool { return op >= NullCheck }

// IsCheck reports whether the op does nothing once it has passed with the same arguments.
func (op Op) IsCheck() bool { return op >= NullCheck && op <= CastCheck || op == Initialize }

// RunsCode reports whether the op calls other code, which may collect garbage.
func (op Op) RunsCode() bool { return op >= Initialize || op == Caught }
