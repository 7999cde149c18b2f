package room

import (
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room/drive"
)

// The server's messages on a room's socket. Clients ignore types that they do not know.

// LobbyMessage comes first, and again after each change.
type LobbyMessage struct {
	Type string `json:"type" enum:"room"`
	Room Room   `json:"room"`
}

// LinesMessage carries lines that this socket has not had.
type LinesMessage struct {
	Type  string `json:"type" enum:"lines"`
	Lines []Line `json:"lines"`
}

// AnswerMessage answers a request about the lobby. It follows the room that shows the change.
type AnswerMessage struct {
	Type   string `json:"type" enum:"done,refused"`
	ID     int    `json:"id,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// PingMessage is a ping, which the client answers with a pong, or the pong to the client's ping.
type PingMessage struct {
	Type string  `json:"type" enum:"ping,pong"`
	At   float64 `json:"at"`
}

// SnapshotMessage replaces all that a driver knows of the battle. Ticks go on from its seq.
type SnapshotMessage struct {
	Type     string `json:"type" enum:"snapshot"`
	Battle   int    `json:"battle" doc:"The battle's number."`
	Seq      int    `json:"seq" doc:"The next tick to be played."`
	Snapshot []byte `json:"snapshot" doc:"In fog, it has only the receiver's side."`
	Seats    []int  `json:"seats" doc:"Those that this socket steers."`
	Memory   Memory `json:"memory,omitzero" doc:"In fog, what the side has sensed earlier in this round."`
	Clock    Clock  `json:"clock"`
}

// TicksMessage carries consecutive ticks that are stored, and so will never change. With none, it only tells the clock.
type TicksMessage struct {
	Type   string   `json:"type" enum:"ticks"`
	Battle int      `json:"battle"`
	Seq    int      `json:"seq" doc:"That of the first tick, or of the next if there is none."`
	Ticks  [][]byte `json:"ticks,omitempty" doc:"Each seat's input and orders, and the checksum. Never in fog."`
	States [][]byte `json:"states,omitempty" doc:"With logStates, the server's snapshot after each tick. Never in fog."`
	Sensed []Sensed `json:"sensed,omitempty" doc:"In fog, in place of ticks."`
	Clock  Clock    `json:"clock"`
}

// Sensed is what a side knows of one tick.
type Sensed struct {
	Snapshot  []byte        `json:"snapshot" doc:"The side's own tanks, bullets and impacts after the tick. Every other tank is dead, at 0, 0."`
	Inputs    []drive.Input `json:"inputs" doc:"By seat. Those of other sides are empty."`
	Sightings []Sighting    `json:"sightings,omitempty"`
	Dead      []int         `json:"dead,omitempty" doc:"The seats that the side has heard die in this round. Once the round is decided, all that have died."`
	Winners   []int         `json:"winners,omitempty" doc:"Once the round is decided, the seats that were alive then and took it."`
	Events    []Felt        `json:"events,omitempty"`
}

// Memory is what a side knows of its enemies, for a driver who has missed some ticks.
type Memory struct {
	Sightings []PastSighting `json:"sightings,omitempty" doc:"Each living enemy's latest."`
	Dead      []int          `json:"dead,omitempty"`
}

// PastSighting is a sighting on an earlier tick. Its energy follows the blows dealt since.
type PastSighting struct {
	Sighting
	Seq int `json:"seq"`
}

// Sighting is an enemy that one of the side's radars passed over.
type Sighting struct {
	Seat     int     `json:"seat"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Heading  float64 `json:"heading"`
	Velocity float64 `json:"velocity"`
	Energy   float64 `json:"energy"`
}

// Felt is a blow that one of the side's tanks took or dealt.
type Felt struct {
	Type    string  `json:"type" enum:"HitByBullet,HitRobot,BulletHit"`
	Seat    int     `json:"seat"`
	Other   int     `json:"other"`
	Bearing float64 `json:"bearing,omitempty" doc:"In degrees from the tank's own heading. Not for BulletHit."`
	Energy  float64 `json:"energy,omitempty" doc:"What the other has left. Not for HitByBullet."`
}

// The states of a Clock.
const (
	Counting = "counting"
	Playing  = "playing"
	Stalled  = "stalled"
	Paused   = "paused"
)

// Clock is how the battle's time stands, for one socket.
type Clock struct {
	State string `json:"state" enum:"counting,playing,stalled,paused" doc:"stalled: lockstep is waiting for a driver."`
	Wait  int    `json:"wait,omitempty" doc:"While counting, the milliseconds until the next tick."`
	Acked int    `json:"acked" doc:"The server needs no input for a tick before this one."`
	Lead  *int   `json:"lead,omitempty" doc:"The fewest ticks by which an input came early since the last message; negative if late. Absent if none came."`
	Late  []int  `json:"late,omitempty" doc:"The seats that lockstep is waiting for, or whose input for the latest tick was filled in."`
	Away  []int  `json:"away,omitempty" doc:"The seats whose keys have been released."`
}

// DifferenceMessage answers a resync that had a snapshot, in a room with logStates.
type DifferenceMessage struct {
	Type   string   `json:"type" enum:"difference"`
	Seq    int      `json:"seq" doc:"The tick after which the states were compared."`
	Fields []string `json:"fields" doc:"The first that differ, each as name: server's, client's."`
}

// Close codes besides those of package frame. All but CloseSilent are final.
const (
	CloseLeft     = frame.CloseFinished
	CloseRefused  = 4403
	CloseKicked   = 4406
	CloseSilent   = 4408
	CloseReplaced = 4409
	CloseEnded    = 4410
	CloseFull     = 4423
	CloseFlooding = 4429
)
