package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/store"
)

// userFlags say what each user and each address may do. The defaults let a class of 60 work behind one address.
type userFlags struct {
	AdminLink      bool          `env:"GUNHEAT_ADMIN_LINK" group:"Users" help:"Print a link that makes an admin, even if there is one."`
	TrustedProxies []proxyRange  `env:"GUNHEAT_TRUSTED_PROXIES" placeholder:"CIDR" group:"Users" help:"The proxies whose X-Forwarded-For and X-Forwarded-Proto are believed."`
	KeepGuests     time.Duration `env:"GUNHEAT_KEEP_GUESTS" default:"720h" group:"Users" help:"How long to keep an idle guest, or 0 for ever."`
	NoLimits       bool          `env:"GUNHEAT_NO_LIMITS" group:"Users" help:"Lift all the rates and quotas below, for people whom you trust. 0 lifts any one."`
	NewUserRate    int           `env:"GUNHEAT_NEW_USER_RATE" default:"240" group:"Users" help:"Guests and accounts made a minute, per address."`
	SignInRate     limitPair     `env:"GUNHEAT_SIGN_IN_RATE" default:"10,240" group:"Users" help:"Wrong passwords a minute per user, and sign-ins per address."`
	UploadRate     limitPair     `env:"GUNHEAT_UPLOAD_RATE" default:"60,1200" group:"Users" help:"Uploads a minute, per user and per address."`
	BattleRate     limitPair     `env:"GUNHEAT_BATTLE_RATE" default:"600,3000" group:"Users" help:"Requests for battles a minute, per user and per address."`
	MessageRate    limitPair     `env:"GUNHEAT_MESSAGE_RATE" default:"600,6000" group:"Users" help:"Messages to bots a minute, per user and per address."`
	MaxSockets     limitPair     `env:"GUNHEAT_MAX_SOCKETS" default:"200,2000" group:"Users" help:"Open sockets, per user and per address."`
	MaxBots        int           `env:"GUNHEAT_MAX_BOTS" default:"200" group:"Users" help:"Bots per user."`
	MaxTokens      int           `env:"GUNHEAT_MAX_TOKENS" default:"100" group:"Users" help:"API tokens per user."`
	MaxUnfinished  int           `env:"GUNHEAT_MAX_UNFINISHED" default:"20000" group:"Users" help:"Queued and running battles per user."`
	MaxRunning     int           `env:"GUNHEAT_MAX_RUNNING" default:"16" group:"Users" help:"Live battles that run at once, per user. The rest wait."`
	MaxSeats       int           `env:"GUNHEAT_MAX_SEATS" default:"100" group:"Users" help:"Tanks in a battle that a user asks for."`
	MaxRounds      int           `env:"GUNHEAT_MAX_ROUNDS" default:"10000" group:"Users" help:"Rounds in a battle that a user asks for."`
	BotStorage     byteSize      `env:"GUNHEAT_BOT_STORAGE" default:"512MiB" group:"Users" help:"Sources and modules stored per user."`
	ReplayStorage  byteSize      `env:"GUNHEAT_REPLAY_STORAGE" default:"512MiB" group:"Users" help:"Replays stored per user. Those that can be made again go first."`
	HistoryStorage byteSize      `env:"GUNHEAT_HISTORY_STORAGE" default:"512MiB" group:"Users" help:"Battles, results, comparisons and tournaments stored per user."`
	MailStorage    byteSize      `env:"GUNHEAT_MAIL_STORAGE" default:"64MiB" group:"Users" help:"Mail stored per user. Beyond it, the oldest goes."`
	DailyUploads   byteSize      `env:"GUNHEAT_DAILY_UPLOADS" default:"4GiB" group:"Users" help:"What one address may upload in a day."`
}

func (f userFlags) validate() error {
	return cmp.Or(
		atLeast(
			"keep-guests",
			f.KeepGuests,
			0,
		),
		atLeast("new-user-rate", f.NewUserRate, 0),
		atLeast("max-bots", f.MaxBots, 0),
		atLeast("max-tokens", f.MaxTokens, 0),
		atLeast("max-unfinished", f.MaxUnfinished, 0),
		atLeast("max-running", f.MaxRunning, 0),
		// A battle with the default settings must be allowed, unless 0 lifts the limit.
		atLeast("max-seats", cmp.Or(f.MaxSeats, recipe.MaxSeats), recipe.MinSeats),
		atLeast("max-rounds", cmp.Or(f.MaxRounds, recipe.MaxRounds), recipe.Default().Rounds),
	)
}

func (f userFlags) limits() access.Limits {
	if f.NoLimits {
		return access.Limits{}
	}
	return access.Limits{
		SignIns: access.Limit(
			f.SignInRate,
		),
		Uploads:      access.Limit(f.UploadRate),
		Battles:      access.Limit(f.BattleRate),
		Messages:     access.Limit(f.MessageRate),
		NewUsers:     f.NewUserRate,
		Sockets:      access.Limit(f.MaxSockets),
		Seats:        f.MaxSeats,
		Rounds:       f.MaxRounds,
		AddressBytes: int64(f.DailyUploads),
		Quota: store.Usage{
			Bots:    f.MaxBots,
			Bytes:   int64(f.BotStorage),
			Battles: f.MaxUnfinished,
			Tokens:  f.MaxTokens,
		},
	}
}

func (f userFlags) maxRunning() int {
	if f.NoLimits {
		return 0
	}
	return f.MaxRunning
}

func (f userFlags) proxies() (ranges []netip.Prefix) {
	for _, r := range f.TrustedProxies {
		ranges = append(ranges, r.prefix)
	}
	return ranges
}

// limitPair is a flag such as 60,1200.
type limitPair access.Limit

func (l *limitPair) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), ",")
	user, userErr := strconv.ParseUint(first, 10, 31)
	address, addressErr := strconv.ParseUint(second, 10, 31)
	if userErr != nil || addressErr != nil {
		return fmt.Errorf("%q is not two numbers, per user and per address, such as 60,1200", text)
	}
	*l = limitPair{PerUser: int(user), PerAddress: int(address)}
	return nil
}

// proxyRange is a flag such as 10.0.0.0/8, or a single address.
type proxyRange struct{ prefix netip.Prefix }

func (p *proxyRange) UnmarshalText(text []byte) (err error) {
	if address, err := netip.ParseAddr(string(text)); err == nil {
		p.prefix = netip.PrefixFrom(address, address.BitLen())
		return nil
	}
	p.prefix, err = netip.ParsePrefix(string(text))
	if err != nil {
		return fmt.Errorf("%q is not an address, or a range such as 10.0.0.0/8", text)
	}
	return nil
}

// adminInvitation is the lines that offer the first admin's link, or nothing if there is an admin.
// A browser keeps what follows # out of requests, and so out of a proxy's log.
func (g *openedGateway) adminInvitation(ctx context.Context, address string) (string, error) {
	hasAdmin, err := g.store.HasAdmin(ctx)
	if err != nil || hasAdmin && !g.adminLink {
		return "", err
	}
	secret, err := g.store.AddOneTimeSecret(ctx, store.Setup, "", api.LinkLife)
	origin := cmp.Or(strings.TrimSuffix(g.config.PublicURL, "/"), address)
	return fmt.Sprintf("To become its admin (this works once, within a day):\n  %s/setup#%s\n", origin, secret), err
}
