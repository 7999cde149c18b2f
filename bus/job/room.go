package job

import "github.com/gunheat/gunheat/room"

// Room is how a room's battle is driven. It is stored with the battle, so fields can only be added.
type Room struct {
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
}

// DriversSeat is the Seat of an Input that holds a stretch of all drivers' inputs.
const DriversSeat = -1

// Steering is a gateway's word to the worker of a room's battle.
type Steering struct {
	// Member is 0 in word that the room has changed.
	Member int `json:"member,omitempty"`
	// Socket rises with each new one in the room.
	Socket int `json:"socket,omitempty"`
	// Request is the driver's own, checked. One without a type says that the socket is there.
	Request room.Request `json:"request,omitzero"`
}
