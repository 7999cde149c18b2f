package room

// Rules is how a room's battle is driven. It is stored with the battle, so fields can only be added.
type Rules struct {
	// ID is the room's.
	ID string `json:"id"`
	// Number counts the room's battles.
	Number    int  `json:"number"`
	Lockstep  bool `json:"lockstep,omitempty"`
	Fog       bool `json:"fog,omitempty"`
	LogStates bool `json:"logStates,omitempty"`
	// Countdown is in seconds.
	Countdown int `json:"countdown"`
	// Drivers has the member who steers each seat, or 0 for a bot.
	Drivers []int `json:"drivers"`
	// Game is zero for tanks.
	Game Game `json:"game,omitzero"`
}

// ForGame reports whether the battle is one of a game other than tanks. The rules may be nil.
func (r *Rules) ForGame() bool { return r != nil && r.Game != Game{} }

// Steering is a message from a gateway to the worker that plays a room's battle.
type Steering struct {
	// Member is the driver who sent it. With 0, it only says that the lobby has changed.
	Member int `json:"member,omitempty"`
	// Socket is the number of the driver's socket. Each new socket in the room has a higher one.
	Socket int `json:"socket,omitempty"`
	// Request is the driver's own, which the gateway has checked. One without a type is a heartbeat.
	Request Request `json:"request,omitzero"`
}
