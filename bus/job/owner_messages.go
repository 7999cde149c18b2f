package job

// OwnerMessage passes between a bot and its owner, in either direction. It is text, or a JSON value as text.
type OwnerMessage struct {
	Content []byte `json:"content"`
	JSON    bool   `json:"json,omitempty"`
}

// MaxOwnerMessageBytes bounds a message, in both directions.
const MaxOwnerMessageBytes = 4 << 10

// OwnerMessages is what a seat's bot has sent its owner, after the first From of its messages.
type OwnerMessages struct {
	Battle   string         `json:"battle"`
	Seat     int            `json:"seat"`
	From     int            `json:"from"`
	Messages []OwnerMessage `json:"letters"`
}

// Input is something that reached a battle from outside while it ran, and without which it cannot be
// played again: an owner's message to their bot, or a segment of a room's input log.
type Input struct {
	OwnerMessage
	// Seat is the bot's, or DriversSeat.
	Seat int `json:"seat"`
	// SendID is the sender's idempotency key: a seat takes each only once.
	SendID string `json:"sendId"`
	// Number counts the battle's inputs from 0, and Frame is the seq of the tick before which
	// this one was given. The worker sets both.
	Number int `json:"number"`
	Frame  int `json:"frame"`
}

// DriversSeat is the Seat of an Input that holds a segment of a room's input log.
const DriversSeat = -1

// MaxSeatInputs bounds the inputs that one seat takes in a battle.
const MaxSeatInputs = 1000

// InputsPerCall keeps a list of inputs within one message.
const InputsPerCall = 100

// Inputs is some consecutive inputs of a battle. A request for them gives only From.
type Inputs struct {
	Battle string  `json:"battle"`
	From   int     `json:"from,omitempty"`
	Inputs []Input `json:"inputs,omitempty"`
}
