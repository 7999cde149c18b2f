package job

// Letter is a message between a bot and its owner: text, or a JSON value as text.
type Letter struct {
	Content []byte `json:"content"`
	JSON    bool   `json:"json,omitempty"`
}

// Input is a letter from an owner to their running bot. Without it the battle cannot be played again.
type Input struct {
	Letter
	Seat int `json:"seat"`
	// SendID is the sender's own, and a seat takes each only once.
	SendID string `json:"sendId"`
	// Number counts the battle's inputs from 0, and Frame is the seq of the tick before which
	// this one was given. The worker sets both.
	Number int `json:"number"`
	Frame  int `json:"frame"`
}

// MaxLetterBytes is what a bot takes from its owner, and the most that it sends.
const MaxLetterBytes = 4 << 10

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

// Letters is what a seat's bot has sent its owner, after its first From letters.
type Letters struct {
	Battle  string   `json:"battle"`
	Seat    int      `json:"seat"`
	From    int      `json:"from"`
	Letters []Letter `json:"letters"`
}
