// Package fair shares something scarce, such as memory or connections to a database, between callers.
//
// A Pool is a weighted semaphore with two more rules. No user and no address may hold more than a share of it.
// Those who wait are served in rotation, first among addresses and then among an address's users, so a caller
// who asks a thousand times delays the others no more than one who asks once.
package fair

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// Party is whoever is charged for some work. All who are not signed in at one address count as one user.
type Party struct {
	Address string
	UserID  string
}

type partyKey struct{}

// Charge returns a context whose work is charged to a party. Work under a context with no party is the
// server's own: it is not counted, and never waits.
func Charge(ctx context.Context, party Party) context.Context {
	return context.WithValue(ctx, partyKey{}, party)
}

// Shares says how much a Pool has, and how much of that one party may hold.
type Shares struct {
	Total int64
	// A user or an address that holds nothing may take more than its share, up to three quarters of the Total.
	PerAddress int64
	PerUser    int64
	// Small is what a user may hold even when others have used up the share of their address.
	Small int64
}

// account is what one address or one user has of a Pool.
type account struct {
	held int64
	// claims counts those that wait as well.
	claims int
	// place is its place in the rotation. Being served moves it to the back.
	place uint64
}

// Pool hands out parts of a total.
type Pool struct {
	shares Shares

	mu        sync.Mutex
	held      int64
	lastPlace uint64
	addresses map[string]*account
	users     map[string]*account
	// waiting is in order of arrival.
	waiting []*Claim
}

// New returns a Pool of which nothing is taken.
func New(shares Shares) *Pool {
	return &Pool{shares: shares, addresses: map[string]*account{}, users: map[string]*account{}}
}

// Claim is a part of a Pool. The zero Claim holds nothing.
type Claim struct {
	pool    *Pool
	party   Party
	address *account
	user    *account
	amount  int64
	granted chan struct{}
	holding bool
	ended   bool
}

// Take waits for an amount. It fails only if ctx ends first.
func (p *Pool) Take(ctx context.Context, amount int64) (*Claim, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	claim := p.ask(ctx, amount)
	if claim.pool == nil {
		return claim, nil
	}
	select {
	case <-claim.granted:
		return claim, nil
	case <-ctx.Done():
		claim.Release()
		return nil, ctx.Err()
	}
}

// InTurn holds 1 of the pool while it does some work.
func (p *Pool) InTurn(ctx context.Context, work func() error) error {
	turn, err := p.Take(ctx, 1)
	if err != nil {
		return err
	}
	defer turn.Release()
	return work()
}

// TryTake is Take for a caller who cannot wait.
func (p *Pool) TryTake(ctx context.Context, amount int64) (claim *Claim, ok bool) {
	claim = p.ask(ctx, amount)
	if claim.pool == nil {
		return claim, true
	}
	select {
	case <-claim.granted:
		return claim, true
	default:
		claim.Release()
		return nil, false
	}
}

func (p *Pool) ask(ctx context.Context, amount int64) *Claim {
	party, charged := ctx.Value(partyKey{}).(Party)
	if !charged {
		return &Claim{}
	}
	party.UserID = cmp.Or(party.UserID, "anyone at "+party.Address)
	largest := p.shares.Total - p.shares.Total/4
	claim := &Claim{pool: p, party: party, amount: min(amount, largest), granted: make(chan struct{})}

	p.mu.Lock()
	defer p.mu.Unlock()
	claim.address = p.open(p.addresses, party.Address)
	claim.user = p.open(p.users, party.UserID)
	p.waiting = append(p.waiting, claim)
	p.serve()
	return claim
}

// open counts one more claim on an account. A new account joins the back of the rotation.
func (p *Pool) open(accounts map[string]*account, key string) *account {
	if accounts[key] == nil {
		p.lastPlace++
		accounts[key] = &account{place: p.lastPlace}
	}
	accounts[key].claims++
	return accounts[key]
}

func closeAccount(accounts map[string]*account, key string) {
	accounts[key].claims--
	if accounts[key].claims == 0 {
		delete(accounts, key)
	}
}

// serve grants all the claims that it can.
func (p *Pool) serve() {
	for {
		next := p.first(p.shares.Total)
		if next != nil && p.held+next.amount > p.shares.Total {
			// Only small claims may pass one that waits for room, or it might never get any.
			next = p.first(min(p.shares.Small, p.shares.Total-p.held))
		}
		if next == nil {
			return
		}
		p.stopWaiting(next)
		p.lastPlace++
		next.address.place = p.lastPlace
		next.user.place = p.lastPlace
		next.holding = true
		next.count(next.amount)
		close(next.granted)
	}
}

// first returns the claim whose turn it is, among those that are within their shares and at most of some size.
func (p *Pool) first(largest int64) (first *Claim) {
	for _, claim := range p.waiting {
		if claim.amount > largest || !p.shares.allow(claim.address.held, claim.user.held, claim.amount) {
			continue
		}
		if first == nil || claim.comesBefore(first) {
			first = claim
		}
	}
	return first
}

// allow reports whether a user may have an amount more, given what they and their address hold.
func (s Shares) allow(addressHolds, userHolds, amount int64) bool {
	if userHolds+amount <= s.Small {
		return true
	}
	addressMay := addressHolds == 0 || addressHolds+amount <= s.PerAddress
	userMay := userHolds == 0 || userHolds+amount <= s.PerUser
	return addressMay && userMay
}

func (p *Pool) stopWaiting(claim *Claim) {
	i := slices.Index(p.waiting, claim)
	p.waiting = slices.Delete(p.waiting, i, i+1)
}

func (c *Claim) comesBefore(other *Claim) bool {
	if c.address != other.address {
		return c.address.place < other.address.place
	}
	return c.user.place < other.user.place
}

func (c *Claim) count(amount int64) {
	c.pool.held += amount
	c.address.held += amount
	c.user.held += amount
}

// Shrink gives back all but an amount.
func (c *Claim) Shrink(amount int64) {
	if c.pool == nil {
		return
	}
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	if c.ended || amount >= c.amount {
		return
	}
	c.count(amount - c.amount)
	c.amount = amount
	c.pool.serve()
}

// Release gives it all back. A second call does nothing.
func (c *Claim) Release() {
	p := c.pool
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if c.ended {
		return
	}
	c.ended = true
	if c.holding {
		c.count(-c.amount)
	} else {
		p.stopWaiting(c)
	}
	closeAccount(p.addresses, c.party.Address)
	closeAccount(p.users, c.party.UserID)
	p.serve()
}
