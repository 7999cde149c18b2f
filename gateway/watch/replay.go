package watch

import (
	"context"
	"fmt"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/store"
)

const (
	// replayMessageBytes is about how large a message of replayed frames is.
	replayMessageBytes = 24 << 10
	// skippedTankTicks is how far a seek goes in one turn, which then takes about as long as making a message.
	skippedTankTicks = 2000
	// trackBytes is what a player unpacks at a time of the orders, and of each seat's private parts.
	trackBytes = 128 << 10
)

// sendReplay sends all the frames still wanted, as the engine makes them from the replay.
// It returns early if the spectator may no longer see the same, and its caller then starts again.
func (s *spectator) sendReplay(b store.Battle) error {
	view := s.view
	cost, err := s.relay.gate.ReplayCost(s.socket.Context(), b, view)
	if err != nil {
		return err
	}
	memory, err := s.reserve(cost + playerBytes(b, view))
	if err != nil {
		return err
	}
	defer memory.Release()
	file, err := s.relay.gate.Replay(s.socket.Context(), b, view)
	if err != nil {
		return err
	}
	memory.Shrink(int64(len(file)) + playerBytes(b, view))

	player, err := seek(s.socket.Context(), s.relay.gate.Pools.Spectating, file, s.next)
	var text []byte
	end := min(s.to, b.Result.Ticks)
	for err == nil && s.next < end {
		if err := s.checkAccess(s.feed.snapshot.Load().battle); err != nil || !s.view.SeesTheSame(view) {
			return err
		}
		err = s.inTurn(func() (err error) {
			text, err = s.replayMessage(player, end, text[:0])
			return err
		})
		if err == nil {
			err = s.sendFrames(text)
		}
	}
	if err != nil {
		return fmt.Errorf("replay battle %s: %w", b.ID, err)
	}
	return nil
}

// playerBytes is about what playing a replay takes besides its file.
func playerBytes(b store.Battle, view access.View) int64 {
	bytes := int64(trackBytes)
	for seat := range b.Seats {
		if view.MaySee(seat) {
			bytes += trackBytes
		}
	}
	return bytes
}

// seek opens a replay at a frame. It skips a few ticks in each turn, so a long seek holds up nobody else, and stops
// when its spectator goes.
func seek(ctx context.Context, turns *fair.Pool, file []byte, to int) (player *replay.Player, err error) {
	err = turns.InTurn(ctx, func() (err error) {
		player, err = replay.Open(file)
		return err
	})
	for seq := 0; err == nil && seq < to; {
		seq = min(seq+skippedTankTicks/len(player.Recipe().Seats), to)
		err = turns.InTurn(ctx, func() error { return player.Skip(seq) })
	}
	return player, err
}

// replayMessage appends a message of the next frames, up to end.
func (s *spectator) replayMessage(player *replay.Player, end int, text []byte) ([]byte, error) {
	var f frame.Frame
	text = append(text, framesOpening...)
	for ; s.next < end && len(text) < replayMessageBytes; s.next++ {
		err := player.Next(&f)
		if err == nil {
			text, err = f.AppendJSON(text)
		}
		if err != nil {
			return nil, err
		}
		text = append(text, ',')
	}
	return append(text[:len(text)-1], framesClosing...), nil
}
