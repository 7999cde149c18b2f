//go:build linux

package serving

import (
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/test/e2e"
)

// playInARoom has two people and a bot fight before a spectator. Every other room is left open and empty.
func playInARoom(u user, round int) {
	sync := []string{room.Rollback, room.Lockstep}[round%2]
	id := u.OpenRoom(e2e.JSON{"pace": 60, "countdown": 0, "rounds": 1, "width": 400, "height": 400, "sync": sync})
	host := u.Join(id).Drive(shootTheNext)
	defer host.Drop()
	friend := u.nobody.Guest().Join(id).Drive(shootTheNext)
	defer friend.Drop()
	friend.Do(room.Request{Type: "ready", Ready: true})
	host.Do(room.Request{Type: "addBot", Bot: "sample/rammer"}, room.Request{Type: "start"})
	host.Until("the battle begins", func(s *e2e.Seen) bool { return s.Room.Battle != nil })
	u.seeTheEnd(u.nobody.Watch(host.Room().Battle.WatchToken))
	if ended := friend.Finish(1); ended.Result == nil {
		u.t.Fatalf("the room's battle ended as %+v", ended)
	}
	if round%2 == 0 {
		host.Send(room.Request{Type: "close"})
		friend.End()
	}
}

func shootTheNext(seen *e2e.Seen, seat int) drive.Input {
	tanks := seen.Mirror.World().Tanks
	target := tanks[(seat+1)%len(tanks)]
	if target.Energy <= 0 {
		target = tanks[(seat+2)%len(tanks)]
	}
	return drive.Input{Keys: drive.Aim | drive.Fire, X: uint16(target.X), Y: uint16(target.Y)}
}
