package store_test

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestTimeWithoutAServerCountsAgainstNobodyInARoom(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		l := lobby.New(room.Defaults("a room"), "ada", "ada", s.Now())
		must(l.Connect("bo", "bo"))
		must(l.Connect("cy", "cy"))
		// A gateway that stops says that its sockets have gone.
		for i := range l.Members {
			l.Hear(&l.Members[i], false, 0)
		}
		must(0, s.AddRoom(t.Context(), l))
		hearBo := func() lobby.Lobby {
			return must(s.ChangeRoom(t.Context(), l.ID, nil, func(l *lobby.Lobby) error {
				l.Hear(l.User("bo"), true, 0)
				return nil
			}))
		}

		s.AdvanceClock(time.Hour)
		back := hearBo()
		if back.Listing().Host != "ada" || len(back.Seats) != 3 {
			t.Fatalf("after the outage, the host is %s, and the seats are %+v", back.Listing().Host, back.Seats)
		}
		for range 41 {
			s.AdvanceClock(3 * time.Second)
			back = hearBo()
		}
		if back.Listing().Host != "bo" || len(back.Seats) != 1 {
			t.Errorf("two minutes later, the host is %s, and the seats are %+v", back.Listing().Host, back.Seats)
		}
	})
}
