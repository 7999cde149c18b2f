package classfile

// Op is what an instruction does. The JVM's 200 opcodes come down to these, since an Instruction
// holds the type and the operands that an opcode may have built in.
type Op byte

// The ops, each with the fields of Instruction that it uses.
const (
	Nop       Op = iota
	Push         // Constant, which is nil for null
	Load         // Type, Local
	Store        // Type, Local
	Increment    // Local, Number
	Pop          // Number of words
	Dup          // Number of words, copied to beneath Depth more words
	Swap

	Add // Type, as for all up to Xor
	Sub
	Mul
	Div
	Rem
	Neg
	Shl
	Shr
	UShr
	And
	Or
	Xor
	Convert // Type, To
	Compare // Type, and the Number that it gives for NaN

	IfZero // Type, Condition, Target; it compares one value with 0 or null
	If     // Type, Condition, Target; it compares two values
	Goto   // Target
	Jsr    // Target
	Ret    // Local
	Switch // Cases, and the default Target
	Return // Type
	Throw

	GetStatic // Member, as for all up to InvokeStatic
	PutStatic
	GetField
	PutField
	InvokeVirtual // It also stands for invokeinterface.
	InvokeSpecial
	InvokeStatic
	InvokeDynamic // Constant, which is a *Dynamic

	New      // Class
	NewArray // Class of the array, Number of lengths on the stack
	ArrayLength
	ArrayLoad  // Type
	ArrayStore // Type
	CheckCast  // Class
	InstanceOf // Class
	Monitor    // It stands for both entering and leaving.

	// Initialize initialises a Class. Only generated code has it.
	Initialize
)

// Condition is the test of an If.
type Condition byte

// The conditions, in the order of their opcodes.
const (
	Equal Condition = iota
	NotEqual
	Less
	GreaterOrEqual
	Greater
	LessOrEqual
)

// Instruction is a decoded instruction.
type Instruction struct {
	Op        Op
	Type, To  Type
	Condition Condition
	Local     int
	Number    int
	Depth     int
	// Target is an index into the method's instructions.
	Target   int
	Cases    []Case
	Class    string
	Member   Member
	Constant any
	// Line is 0 if the class was compiled without line numbers.
	Line int
}

// Case is one branch of a switch.
type Case struct {
	Value  int32
	Target int
}

// Handler catches exceptions in the instructions from Start up to, but not including, End.
type Handler struct {
	Start, End, Target int
	// Class is empty if it catches everything.
	Class string
}

// Code is a method's body.
type Code struct {
	Instructions []Instruction
	Handlers     []Handler
}
