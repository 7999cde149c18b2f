package sandbox

// Request is how a library inside an interpreter calls its host, at a fraction of the cost of a general host function.
type Request func(op int32, value float64) (answer int32)

const (
	// BadValue is the op that a Request gets in place of one whose value was no number.
	BadValue = -1
	// Refused is the answer of a Request that was not carried out.
	Refused = -1
)
