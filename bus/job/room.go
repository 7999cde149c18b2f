package job

import "github.com/gunheat/gunheat/room"

// Room and Steering are the former names of two types of package room.
type (
	Room     = room.Rules
	Steering = room.Steering
)

// DriversSeat is the Seat of an Input that holds a segment of a room's input log.
const DriversSeat = -1
