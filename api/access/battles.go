package access

import (
	"context"
	"errors"

	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// Battle returns the battle that has an id, if the caller may know of it.
func (g *Gate) Battle(ctx context.Context, caller Caller, id string) (store.Battle, error) {
	b, err := g.Store.Battle(ctx, id)
	hidden := err == nil && !ViewOf(b, caller.User).MayWatch(b)
	if hidden || errors.Is(err, store.ErrNotFound) {
		return b, refusal.New(refusal.NotFound, "there is no battle with that id")
	}
	return b, err
}

// WatchedBattle returns the battle behind a watch token. One that the caller may not watch
// gives store.ErrNotFound, as if it did not exist.
func (g *Gate) WatchedBattle(ctx context.Context, caller Caller, token string) (store.Battle, error) {
	b, err := g.Store.BattleByToken(caller.Charge(ctx), token)
	if err == nil && !ViewOf(b, caller.User).MayWatch(b) {
		return b, store.ErrNotFound
	}
	return b, err
}

// ReplayCost is the memory that Replay needs.
func (g *Gate) ReplayCost(ctx context.Context, b store.Battle, view View) (int64, error) {
	size, err := g.Store.BlobSize(ctx, b.ReplayHash)
	if err != nil {
		return 0, err
	}
	cost := size
	if b.HasDeletedSeat() {
		cost += size
	}
	if view.Public() || b.PrivateHash == "" {
		return cost, nil
	}
	private, err := g.Store.BlobSize(ctx, b.PrivateHash)
	return cost + size + 2*private, err
}

// Replay returns a recorded battle's file, with the private parts that a view may see.
func (g *Gate) Replay(ctx context.Context, b store.Battle, view View) ([]byte, error) {
	file, err := g.Store.Blob(ctx, b.ReplayHash)
	if err == nil && b.HasDeletedSeat() {
		// The stored file has the names until the battle's review is over.
		file, err = replay.Anonymize(file, b.SeatIsDeleted)
	}
	if err != nil || view.Public() || b.PrivateHash == "" {
		return file, err
	}
	private, err := g.Store.Blob(ctx, b.PrivateHash)
	if err != nil {
		return nil, err
	}
	return replay.Attach(file, private, view.MaySee)
}
