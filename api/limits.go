package api

import (
	"context"
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/gunheat/gunheat/store"
)

const (
	// quotaWait is the Retry-After of a quota that only its user can free.
	quotaWait = time.Hour
	// guessersPerAccount is how many addresses' worth of wrong passwords one account takes. With
	// one, any stranger could lock its owner out.
	guessersPerAccount = 10
)

// Limit is a number for each user and another for each address. 0 is no limit.
type Limit struct{ PerUser, PerAddress int }

// Limits keep one stranger from spoiling a server for the rest. Each gateway counts rates for
// itself, and quotas come from the database. The zero value limits nothing.
type Limits struct {
	// These are a minute. SignIns.PerUser counts only wrong passwords, and NewUsers is per address.
	SignIns, Uploads, Battles, Messages Limit
	NewUsers                            int
	// Sockets are those open at once.
	Sockets Limit
	// AddressBytes is what one address may upload in a day.
	AddressBytes int64
	Quota        store.Usage
}

// rates is what this gateway has counted.
type rates struct {
	uploads, battles, messages, tickets, exports      callerLimiter
	newUsers, signIns, guesses, allGuesses, uploadKiB *limiter
	sources                                           *limiter
	userSockets, addressSockets                       tally
}

func newRates(l Limits) *rates {
	return &rates{
		uploads: newCallerLimiter(l.Uploads, "uploads"), battles: newCallerLimiter(l.Battles, "battles"),
		messages: newCallerLimiter(l.Messages, "messages"), tickets: newCallerLimiter(l.Messages, "tickets"),
		exports:        newCallerLimiter(l.SignIns, "exports"),
		newUsers:       newLimiter(l.NewUsers, time.Minute, "new users from your address"),
		signIns:        newLimiter(l.SignIns.PerAddress, time.Minute, "sign-ins from your address"),
		guesses:        newLimiter(l.SignIns.PerUser, time.Minute, "wrong passwords"),
		allGuesses:     newLimiter(l.SignIns.PerUser*guessersPerAccount, time.Minute, "wrong passwords for this account"),
		uploadKiB:      newLimiter(int(l.AddressBytes>>10), 24*time.Hour, "bytes uploaded from your address today"),
		sources:        newLimiter(l.Uploads.PerAddress, time.Minute, "requests for source from your address"),
		userSockets:    tally{most: l.Sockets.PerUser, counts: map[string]int{}},
		addressSockets: tally{most: l.Sockets.PerAddress, counts: map[string]int{}},
	}
}

// guess counts an attempt at a password before it is checked, so that a burst cannot outrun the
// count. The caller forgives one that was right.
func (r *rates) guess(address, userID string) (forgive func(), err error) {
	if err = r.signIns.take(address, 1); err != nil || userID == "" {
		return func() {}, err
	}
	if err = r.guesses.take(userID+" "+address, 1); err == nil {
		err = r.allGuesses.take(userID, 1)
	}
	return func() { r.guesses.refund(userID + " " + address); r.allGuesses.refund(userID) }, err
}

// callerLimiter counts a minute's requests by their user and by their address.
type callerLimiter struct{ users, addresses *limiter }

func newCallerLimiter(limit Limit, what string) callerLimiter {
	return callerLimiter{newLimiter(limit.PerUser, time.Minute, what), newLimiter(limit.PerAddress, time.Minute, what+" from your address")}
}

// take looks at the user first, so that one who is over their limit costs their classmates nothing.
func (c callerLimiter) take(ctx context.Context) error {
	if err := c.users.take(caller(ctx).ID, 1); err != nil {
		return err
	}
	return c.addresses.take(addressOf(ctx), 1)
}

var errNoGuests = huma.Error403Forbidden("this server is closed to guests: sign in with a named account")

// admit lets the caller make work for the server, within a rate.
func (a *API) admit(ctx context.Context, rate callerLimiter) error {
	if err := rate.take(ctx); err != nil || !caller(ctx).Guest {
		return err
	}
	policy, err := a.Store.Policy(ctx)
	if err == nil && !policy.Guests {
		err = errNoGuests
	}
	return err
}

// admitBattles lets the caller queue some more battles.
func (a *API) admitBattles(ctx context.Context, count int) error {
	most := a.Limits.Quota.Battles
	if err := a.admit(ctx, a.rates.battles); err != nil || most == 0 {
		return err
	}
	unfinished, err := a.Store.Unfinished(ctx, caller(ctx).ID)
	if err == nil && unfinished+count > most {
		err = tooMany(time.Minute, fmt.Sprintf("you may have %d battles queued or running, and these would make %d", most, unfinished+count))
	}
	return err
}

// admitVersion lets the caller store a file as one of their bots.
func (a *API) admitVersion(ctx context.Context, name string, bytes int) error {
	quota := a.Limits.Quota
	used, err := a.Store.Usage(ctx, caller(ctx).ID)
	if err != nil {
		return err
	}
	if over(used.Bytes+int64(bytes), quota.Bytes) {
		return tooMany(quotaWait, fmt.Sprintf("your bots may take %s, and take %s already: delete one first",
			humanize.IBytes(uint64(quota.Bytes)), humanize.IBytes(uint64(used.Bytes))))
	}
	if over(used.Bots+1, quota.Bots) {
		if _, err := a.Store.Bot(ctx, caller(ctx).Name, name); err != nil {
			return missingAs(err, tooMany(quotaWait, fmt.Sprintf("you may have %d bots: delete one first", quota.Bots)))
		}
	}
	return a.rates.uploadKiB.take(addressOf(ctx), bytes>>10+1)
}
