package bus

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/nats-io/nats.go"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room"
)

// Paused answers whether the host has paused a room, given the room's id.
var Paused = Call[string, bool]{"paused"}

func steeringSubject(battleID string) string { return "worker.steering." + battleID }

func driverSubject(battleID string, socket int) string {
	return "drivers." + battleID + "." + strconv.Itoa(socket)
}

// Steer passes a message to whichever worker plays a room's battle. It may be lost.
func (c *Conn) Steer(battleID string, steering room.Steering) {
	if body, err := json.Marshal(steering); err == nil {
		c.hint(steeringSubject(battleID), body)
	}
}

// Steered passes on what gateways say to a room's battle, until stop is called. receive must not block.
func (c *Conn) Steered(battleID string, receive func(room.Steering)) (stop func(), err error) {
	return c.subscribe(steeringSubject(battleID), func(m *nats.Msg) {
		var steering room.Steering
		if json.Unmarshal(m.Data, &steering) == nil {
			receive(steering)
		}
	})
}

// TellDriver sends one socket a message, which its gateway passes on unread. It may be lost.
func (c *Conn) TellDriver(battleID string, socket int, message any) {
	if body, err := json.Marshal(message); err == nil {
		c.hint(driverSubject(battleID, socket), body)
	}
}

// ToldDriver passes on a socket's messages, until stop is called. receive must not block.
func (c *Conn) ToldDriver(battleID string, socket int, receive func([]byte)) (stop func(), err error) {
	return c.subscribe(driverSubject(battleID, socket), func(m *nats.Msg) { receive(m.Data) })
}

func driversLogID(battleID string) string { return battleID + "-drivers" }

// DriversLog commits a room's ticks, with their inputs. It publishes chunks of empty frames, on a subject
// of its own, with the same fencing as the battle's frames. So a tick can be committed at once, while
// spectators get its frame later: in a larger chunk, or in a radar-only room after the round.
type DriversLog struct {
	*Publisher
	blanks []Frame
}

// DriversLog returns a log that carries on from the last committed tick.
func (c *Conn) DriversLog(ctx context.Context, lease job.Lease) (*DriversLog, error) {
	lease.ID = driversLogID(lease.ID)
	publisher, err := c.Publisher(ctx, lease)
	return &DriversLog{Publisher: publisher}, err
}

// Commit stores some more ticks, with all the inputs that the database may lack.
func (l *DriversLog) Commit(ctx context.Context, ticks int, inputs []job.Input, checksum uint64) error {
	for len(l.blanks) < ticks {
		l.blanks = append(l.blanks, Frame{Public: []byte("{}")})
	}
	return l.Publish(ctx, Chunk{Frames: l.blanks[:ticks], Inputs: inputs, Checksum: checksum})
}

// ForgetDriversLog removes the log of a battle that has ended.
func (c *Conn) ForgetDriversLog(ctx context.Context, battleID string) error {
	return c.ForgetFrames(ctx, driversLogID(battleID))
}
