package fair

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// as takes a party written as address/user.
func as(party string) context.Context {
	address, user, _ := strings.Cut(party, "/")
	return Charge(context.Background(), Party{Address: address, UserID: user})
}

func TestWhoMayTakeMore(t *testing.T) {
	type taking struct {
		party  string
		amount int64
	}
	cases := []struct {
		name   string
		before []taking
		next   taking
		want   bool
	}{
		{"a user within their share", []taking{{"a/ada", 10}}, taking{"a/ada", 10}, true},
		{"a user beyond their share", []taking{{"a/ada", 10}}, taking{"a/ada", 11}, false},
		{"the same user at another address", []taking{{"a/ada", 20}}, taking{"b/ada", 3}, false},
		{"all who are anonymous at one address", []taking{{"a/", 20}}, taking{"a/", 3}, false},
		{"someone anonymous elsewhere", []taking{{"a/", 20}}, taking{"b/", 20}, true},
		{"an address beyond its share", []taking{{"a/ada", 20}, {"a/bob", 20}}, taking{"a/eve", 11}, false},
		{"a small claim at a full address", []taking{{"a/ada", 50}}, taking{"a/eve", 2}, true},
		{"a huge claim alone", nil, taking{"a/ada", 1000}, true},
		{"others beside a huge claim", []taking{{"a/ada", 1000}}, taking{"b/bob", 25}, true},
		{"a small claim beyond the total", []taking{{"a/ada", 50}, {"b/bob", 50}}, taking{"c/eve", 1}, false},
	}
	for _, c := range cases {
		p := New(Shares{Total: 100, PerAddress: 50, PerUser: 20, Small: 2})
		for _, earlier := range c.before {
			p.ask(as(earlier.party), earlier.amount)
		}
		_, got := p.TryTake(as(c.next.party), c.next.amount)
		if got != c.want {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAddressesTakeTurnsAndSoDoTheirUsers(t *testing.T) {
	p := New(Shares{Total: 1, PerAddress: 1, PerUser: 1})
	var claims []*Claim
	for _, party := range strings.Fields("a/ada a/ada a/ada a/ada a/bob b/eve b/eve") {
		claims = append(claims, p.ask(as(party), 1))
	}
	var served []string
	for range claims {
		holder := claims[slices.IndexFunc(claims, func(c *Claim) bool { return c.holding && !c.ended })]
		served = append(served, holder.party.UserID)
		holder.Release()
	}
	if got := strings.Join(served, " "); got != "ada ada eve bob eve ada ada" {
		t.Errorf("they were served as %s", got)
	}
}

func TestOnlySmallClaimsPassOneThatWaitsForRoom(t *testing.T) {
	p := New(Shares{Total: 100, PerAddress: 100, PerUser: 100, Small: 2})
	holder := p.ask(as("a/ada"), 60)
	large := p.ask(as("b/bob"), 60)
	middling := p.ask(as("c/eve"), 10)
	small := p.ask(as("d/joe"), 2)
	if large.holding || middling.holding || !small.holding {
		t.Fatal(large.holding, middling.holding, small.holding)
	}
	holder.Shrink(20)
	if !large.holding || !middling.holding {
		t.Error("what was given back went to nobody")
	}
}

func TestAWaitEndsWithItsContextAndTheServersOwnWorkNeverWaits(t *testing.T) {
	p := New(Shares{Total: 1, PerAddress: 1, PerUser: 1})
	p.ask(as("a/ada"), 1)
	ctx, cancel := context.WithCancel(as("b/bob"))
	go cancel()
	_, err := p.Take(ctx, 1)
	if !errors.Is(err, context.Canceled) || len(p.waiting) != 0 {
		t.Errorf("it gave %v, and %d still wait", err, len(p.waiting))
	}
	own, err := p.Take(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	own.Release()
}

func TestAPoolNeverGivesMoreThanItHasAndForgetsThoseWhoLeave(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	p := New(Shares{Total: 100, PerAddress: 50, PerUser: 20, Small: 2})
	parties := strings.Fields("a/ a/ada a/bob b/ada b/eve c/ d/joe")
	var claims []*Claim
	for range 2000 {
		claims = append(claims, p.ask(as(parties[chance.IntN(len(parties))]), chance.Int64N(40)))
		other := claims[chance.IntN(len(claims))]
		if other.holding {
			other.Shrink(chance.Int64N(40))
		}
		if len(claims) > 20 {
			other.Release()
			claims = slices.DeleteFunc(claims, func(c *Claim) bool { return c == other })
		}
		if p.held > 100 || p.held == 0 && len(p.waiting) > 0 {
			t.Fatalf("%d are held, and %d wait", p.held, len(p.waiting))
		}
	}
	for _, claim := range claims {
		claim.Release()
		claim.Release()
	}
	if p.held != 0 || len(p.addresses)+len(p.users)+len(p.waiting) != 0 {
		t.Errorf("it is left with %+v", p)
	}
}
