// Package botapi is the bot API as data. Every SDK's surface, the reference and the editor's help
// are generated from it, so they cannot disagree. Names are Robocode's, in lowerCamelCase.
package botapi

import "github.com/gunheat/gunheat/sdk/abi"

// Type is the type of a parameter, a result or a field, which each SDK spells in its own way.
type Type int

// The types.
const (
	None Type = iota
	Number
	Integer
	Bool
	// Text travels in the block's text. A second one in a call follows a newline.
	Text
	// Message is Text, which a dynamic language may also give or get as any JSON value.
	// As a parameter it adds the op's isJSON argument.
	Message
	Color
	Condition
	EventType
	// Name is a seat in the block, and that seat's name to the bot. Seat -1 is no name.
	Name
	// Bullet is a bullet record. As a result it is absent when the answer is 0.
	Bullet
	// Status is a tank record.
	Status
)

// Field is a value that the host writes: a getter of the bot, or a field of an event or record.
type Field struct {
	Name string
	Type Type
	// Slot is counted from the record's start in a record, and from the block's otherwise.
	Slot int
	Doc  string
}

// Getter is a value that a bot reads from itself.
type Getter struct {
	Field
	Kind abi.Kind
	// A Fresh value shows the effect of commands at once, so the SDK sends its queued requests before reading one.
	Fresh bool
}

// Param is a parameter of a call.
type Param struct {
	Name string
	Type Type
	// Optional parameters come last. Left out, a Bool is false and a Color unchanged.
	// A language without defaults gets the call twice: without them, and with "With" appended.
	Optional bool
}

// Arg is one number of a request: a parameter times Scale, or Scale alone if Param is empty.
type Arg struct {
	Param string
	Scale float64
}

// Call is a method that makes one request of the host.
type Call struct {
	Name    string
	Kind    abi.Kind
	Params  []Param
	Op      abi.Op
	Args    []Arg
	Returns Type
	Doc     string
}

// Event is an event type, with its handler.
type Event struct {
	Type abi.Directive
	// Class names the event's type, and Handler the method that receives it.
	Class, Handler string
	// Getter names the list of queued events of this type, if Robocode has one.
	Getter string
	Fields []Field
	Doc    string
}

// Helper is a part of the API that each SDK writes by hand, in its language's own idiom.
type Helper struct {
	Name, Signature, Doc string
}

// Constant is one of the numbers in Rules.
type Constant struct {
	Name  string
	Value float64
	Doc   string
}
