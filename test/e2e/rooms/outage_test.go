package rooms_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestADriverWhoStopsReadingIsSentAwayAndDelaysNobody(t *testing.T) {
	t.Parallel()
	d := newDuel(t, e2e.JSON{"sync": room.Lockstep, "pace": 10})
	deaf := d.friendUser.Open("/ws/rooms/" + d.roomID)
	endsWith(t, d.friend, room.CloseReplaced)
	untilHeld(d.host, 1, 0)
	untilLater(d.host, 10)
	d.host.Until("the friend is offline", func(s *e2e.Seen) bool {
		return slices.ContainsFunc(s.Room.Members, func(m room.Member) bool { return !m.Connected })
	})
	if deaf.Rest(); deaf.CloseCode != room.CloseSilent {
		t.Errorf("the socket ended with %d", deaf.CloseCode)
	}
	untilHeld(d.friendUser.Join(d.roomID).Drive(holding(drive.GunLeft)), 1, drive.GunLeft)
}

func TestDrivingGoesOnWhileTheDatabaseIsDown(t *testing.T) {
	t.Parallel()
	postgres := storetest.StartPostgres(t)
	d := newDuelOn(t, postgres.NewDatabase(t), e2e.JSON{})
	postgres.Stop()
	refused(t, d.host, chat("anyone there?"), "database")
	// This is long enough for the sockets to report to the room, and for inputs to be due in the database.
	untilLater(d.host, 300)
	d.friend.Drive(holding(drive.GunLeft))
	untilHeld(d.host, 1, drive.GunLeft)

	check(t, postgres.Start())
	e2e.Eventually(t, "the lobby is back", func() bool { return d.host.Try(chat("there you are")) == "" })
	untilLine(d.friend, "there you are")
	d.host.Drive(holding(drive.GunRight))
	untilHeld(d.friend, 0, drive.GunRight)
}
