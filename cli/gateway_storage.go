package cli

import (
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// storageFlags bound what the server as a whole stores. --no-limits does not lift them.
type storageFlags struct {
	MaxStorage    byteSize `env:"GUNHEAT_MAX_STORAGE" placeholder:"SIZE" group:"Limits" help:"The database's ceiling, near which new work is refused (what the disk has room for; 20GiB on Postgres)."`
	LadderStorage byteSize `env:"GUNHEAT_LADDER_STORAGE" default:"1GiB" group:"Limits" help:"The ladders' battles, or 0 for no limit. Beyond it, the oldest go, and the standings stay."`
}

func (f gatewayFlags) storageLimits() dispatch.StorageLimits {
	limits := dispatch.StorageLimits{Ceiling: int64(f.Storage.MaxStorage), Ladders: int64(f.Storage.LadderStorage)}
	if !f.Users.NoLimits {
		limits.Quota = store.Storage{
			History: int64(f.Users.HistoryStorage),
			Replays: int64(f.Users.ReplayStorage),
			Mail:    int64(f.Users.MailStorage),
		}
	}
	return limits
}
