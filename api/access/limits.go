package access

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	// QuotaWait is the Retry-After of a quota that only its user can free.
	QuotaWait = time.Hour
	// guessersPerAccount is how many addresses' worth of wrong passwords one account takes. With
	// one, any stranger could lock its owner out.
	guessersPerAccount = 10
)

// Limit is a number for each user and another for each address. 0 is no limit.
type Limit struct{ PerUser, PerAddress int }

// Limits keep one stranger from spoiling a server for the rest. Each gateway counts rates for
// itself, and quotas come from the database. The zero value limits nothing.
type Limits struct {
	// These are rates per minute. SignIns.PerUser counts only wrong passwords, and NewUsers is per address.
	SignIns, Uploads, Battles, Messages Limit
	NewUsers                            int
	// Sockets are those open at once.
	Sockets Limit
	// AddressBytes is what one address may upload in a day.
	AddressBytes int64
	// Seats and Rounds are the most that one battle may have.
	Seats, Rounds int
	Quota         store.Usage
}

// Rates is what this gateway has counted against its Limits.
type Rates struct {
	Uploads, Battles, Messages, Tickets, Exports CallerLimiter
	// These are counted by address.
	NewUsers, SignIns, Sources, uploadKiB *Limiter
	// guesses counts wrong passwords by account and address, and allGuesses by account alone.
	guesses, allGuesses *Limiter

	userSockets, addressSockets *ConcurrencyLimiter
}

func newRates(l Limits) Rates {
	return Rates{
		Uploads:   newCallerLimiter(l.Uploads, "uploads"),
		Battles:   newCallerLimiter(l.Battles, "battles"),
		Messages:  newCallerLimiter(l.Messages, "messages"),
		Tickets:   newCallerLimiter(l.Messages, "tickets"),
		Exports:   newCallerLimiter(l.SignIns, "exports"),
		NewUsers:  NewLimiter(l.NewUsers, time.Minute, "new users from your address"),
		SignIns:   NewLimiter(l.SignIns.PerAddress, time.Minute, "sign-ins from your address"),
		Sources:   NewLimiter(l.Uploads.PerAddress, time.Minute, "requests for source from your address"),
		uploadKiB: NewLimiter(int(l.AddressBytes>>10), 24*time.Hour, "bytes uploaded from your address today"),
		guesses:   NewLimiter(l.SignIns.PerUser, time.Minute, "wrong passwords"),
		allGuesses: NewLimiter(
			l.SignIns.PerUser*guessersPerAccount,
			time.Minute,
			"wrong passwords for this account",
		),
		userSockets:    NewConcurrencyLimiter(l.Sockets.PerUser),
		addressSockets: NewConcurrencyLimiter(l.Sockets.PerAddress),
	}
}

// Guess counts an attempt at a password as wrong before it is checked, so that a burst of attempts
// cannot outrun the count. Call forgive if the password turns out to be right.
func (r Rates) Guess(address, userID string) (forgive func(), err error) {
	if err := r.SignIns.Take(address, 1); err != nil {
		return nil, err
	}
	if userID == "" {
		return func() {}, nil
	}
	guesser := userID + " " + address
	if err := r.guesses.Take(guesser, 1); err != nil {
		return nil, err
	}
	if err := r.allGuesses.Take(userID, 1); err != nil {
		return nil, err
	}
	return func() {
		r.guesses.refund(guesser)
		r.allGuesses.refund(userID)
	}, nil
}

// ErrNoGuests refuses a guest on a server that is closed to them.
var ErrNoGuests = refusal.New(refusal.Forbidden, "this server is closed to guests: sign in with a named account")

// Admit lets the caller make work for the server, within a rate limit. It notes their network, for the workers.
func (g *Gate) Admit(ctx context.Context, caller Caller, limiter CallerLimiter) error {
	if err := limiter.Take(caller); err != nil {
		return err
	}
	if err := g.Store.SetNetwork(ctx, caller.ID, networkOf(caller.Address)); err != nil {
		return err
	}
	if !caller.Guest {
		return nil
	}
	policy, err := g.Store.Policy(ctx)
	if err != nil {
		return err
	}
	if !policy.Guests {
		return ErrNoGuests
	}
	return nil
}

// AdmitBattles lets the caller queue some more battles.
func (g *Gate) AdmitBattles(ctx context.Context, caller Caller, count int) error {
	if err := g.Admit(ctx, caller, g.Rates.Battles); err != nil {
		return err
	}
	if err := g.Dispatcher.CheckStorage(ctx, caller.ID); err != nil {
		return err
	}
	most := g.Limits.Quota.Battles
	if most == 0 {
		return nil
	}
	unfinished, err := g.Store.Unfinished(ctx, caller.ID)
	if err != nil {
		return err
	}
	total := unfinished + count
	if total > most {
		reason := fmt.Sprintf("you may have %d battles queued or running, and these would make %d", most, total)
		return refusal.OverLimit(time.Minute, reason)
	}
	return nil
}

// AdmitVersion lets the caller store a file as one of their bots.
func (g *Gate) AdmitVersion(ctx context.Context, caller Caller, name string, bytes int) error {
	if err := g.Dispatcher.CheckStorage(ctx, caller.ID); err != nil {
		return err
	}
	quota := g.Limits.Quota
	used, err := g.Store.Usage(ctx, caller.ID)
	if err != nil {
		return err
	}
	if Exceeds(used.Bytes+int64(bytes), quota.Bytes) {
		return refusal.OverLimit(QuotaWait, fmt.Sprintf("your bots may take %s, and take %s already: delete one first",
			humanize.IBytes(uint64(quota.Bytes)), humanize.IBytes(uint64(used.Bytes))))
	}
	if Exceeds(used.Bots+1, quota.Bots) {
		// A new version of a bot that exists adds no bot.
		if _, err := g.Store.Bot(ctx, caller.Name, name); err != nil {
			reason := fmt.Sprintf("you may have %d bots: delete one first", quota.Bots)
			return store.MissingAs(err, refusal.OverLimit(QuotaWait, reason))
		}
	}
	return g.Rates.uploadKiB.Take(caller.Address, bytes>>10+1)
}

// CheckSize refuses a battle with more seats or rounds than the operator allows.
func (g *Gate) CheckSize(r recipe.Recipe) error {
	const reason = "this server allows at most %d %s in a battle, not %d"
	switch {
	case Exceeds(len(r.Seats), g.Limits.Seats):
		return refusal.Newf(refusal.Invalid, reason, g.Limits.Seats, "tanks", len(r.Seats))
	case Exceeds(r.Rounds, g.Limits.Rounds):
		return refusal.Newf(refusal.Invalid, reason, g.Limits.Rounds, "rounds", r.Rounds)
	}
	return nil
}

// CheckFuel refuses a budget that is over the operator's limit.
func (g *Gate) CheckFuel(perTick int64) error {
	if perTick <= g.MaxFuelPerTick {
		return nil
	}
	const reason = "this server allows at most %d fuel per tick, not %d"
	return refusal.Newf(refusal.Invalid, reason, g.MaxFuelPerTick, perTick)
}
