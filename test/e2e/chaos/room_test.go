//go:build linux

package chaos_test

import (
	"fmt"
	"net/http"
	"sync"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/test/e2e"
)

// driver plays a room's battle against a bot. Such a battle has no undisturbed twin. So what the driver
// was told, and what a spectator saw, must both be what the stored replay shows.
type driver struct {
	roomID string
	member *e2e.Member

	mu sync.Mutex
	// told has the digest of each frame that the driver has had, by seq.
	told map[int]uint64
}

// hands circle and shoot. The aim wobbles, so that each tick has an input that a successor must get right.
func (d *driver) hands(seen *e2e.Seen, _ int) drive.Input {
	world := seen.Mirror.World()
	if world.Tick > 0 {
		var f frame.Frame
		seen.Mirror.Frame(&f)
		d.mu.Lock()
		d.told[f.Seq] = tanksDigest(&f)
		d.mu.Unlock()
	}
	target := world.Tanks[1]
	x := uint16(target.X) + uint16(seen.Seq()%7)
	return drive.Input{Keys: drive.Left | drive.Aim | drive.Fire, X: x, Y: uint16(target.Y)}
}

func tanksDigest(f *frame.Frame) uint64 {
	var text []byte
	for _, tank := range f.Tanks {
		text = fmt.Append(text, tank.X, tank.Y, tank.GunHeading, tank.Energy)
	}
	return digest(text)
}

// beginRoom opens a room, and returns once its battle is under way.
func (r *run) beginRoom(b *bout) {
	var listing room.Listing
	settings := []byte(`{"pace": 60, "countdown": 0, "rounds": 1, "width": 400, "height": 400}`)
	check(r.t, r.ask(b, http.MethodPost, "/api/v1/rooms", "application/json", settings, &listing))
	b.driver = &driver{roomID: listing.ID, told: map[int]uint64{}}
	r.join(b)
	r.insist(b, room.Request{Type: "addBot", Bot: r.botID(b, b.Samples[0])})
	r.insist(b, room.Request{Type: "start"})
	var link api.BattleLink
	b.driver.member.Until("the room has a battle", func(s *e2e.Seen) bool { return s.Room.Battle != nil })
	link.WatchToken = b.driver.member.Room().Battle.WatchToken
	var described frame.Battle
	check(r.t, r.ask(b, http.MethodGet, "/api/v1/watch/"+link.WatchToken, "", nil, &described))
	link.ID = described.ID
	b.link.Store(&link)
	r.auditor.follow(link.ID)
	r.bouts = append(r.bouts, b)
	r.visit(b, (&spectator{run: r, bout: b}).watch)
	r.await("the room is under way: "+b.String(), func() bool { return b.seen.Load() > 0 })
}

// insist repeats a request for as long as the cluster has yet to settle from the fault before.
func (r *run) insist(b *bout, request room.Request) {
	r.await("a room takes "+request.Type, func() bool { return b.driver.member.Try(request) == "" })
}

func (r *run) join(b *bout) {
	d := b.driver
	d.member = r.users[b.User].Through(r.nextDoor()).Join(d.roomID).Drive(d.hands)
}

// rejoinRooms does what a page does once its gateway is back. It closes the sockets of rooms that are over.
func (r *run) rejoinRooms() {
	for _, b := range r.bouts {
		if b.driver == nil || b.driver.member == nil {
			continue
		}
		closed := false
		b.driver.member.Until("", func(s *e2e.Seen) bool {
			closed = s.Closed != nil
			return true
		})
		if b.over() {
			b.driver.member.Drop()
			b.driver.member = nil
		} else if closed {
			r.join(b)
		}
	}
}

// judgeRoom compares the frames that a spectator saw, and the driver's, with the replay.
func (r *run) judgeRoom(b *bout, seen []uint64, result *frame.Result) error {
	file, err := r.fetch(b, http.MethodGet, "/api/v1/watch/"+b.link.Load().WatchToken+"/replay", "", nil)
	if err != nil {
		return err
	}
	player, err := replay.Open(file)
	if err != nil {
		return err
	}
	if stored := player.Result(); stored.Hash != result.Hash || stored.Ticks != len(seen) {
		return fmt.Errorf(
			"a spectator saw %d frames and the result %+v, and the replay has %+v",
			len(seen),
			result,
			stored,
		)
	}
	b.driver.mu.Lock()
	defer b.driver.mu.Unlock()
	var f frame.Frame
	for seq := range seen {
		if err := player.Next(&f); err != nil {
			return err
		}
		f.Private = nil
		text, err := f.AppendJSON(nil)
		if err != nil {
			return err
		}
		told, wasTold := b.driver.told[seq]
		if digest(text) != seen[seq] || wasTold && told != tanksDigest(&f) {
			return fmt.Errorf("frame %d of the replay is not what the spectator and the driver had: %s", seq, text)
		}
	}
	r.driven.Add(int64(len(b.driver.told)))
	return nil
}
