package access

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

// versionPatience is how long a request waits for the build of a version that it names.
const versionPatience = 20 * time.Second

// SeatBots checks a battle's recipe, whose seats are named by bots' ids, and fills its seats with those bots.
// A bot that is a team gets a seat for each member.
// known holds the bots that have been looked up, so that a batch looks each one up only once.
func (g *Gate) SeatBots(ctx context.Context, caller Caller, b *store.Battle, known map[string]store.Bot) error {
	if err := b.Recipe.Validate(); err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	if err := g.CheckFuel(b.Recipe.FuelPerTick); err != nil {
		return err
	}
	for i, seat := range b.Recipe.Seats {
		if seat.Driver {
			b.Seats = append(b.Seats, store.Seat{State: store.Ready})
			continue
		}
		bot, found := known[seat.Name]
		if !found {
			var err error
			bot, err = g.FindFighter(ctx, caller, seat.Name)
			if err != nil {
				return err
			}
			known[seat.Name] = bot
		}
		version, err := g.RequireFighter(bot, b.OwnerID)
		if err != nil {
			return err
		}
		b.Recipe.Seats[i].Name = bot.Name
		b.Seats = append(b.Seats, store.Seat{VersionID: version.ID, State: version.State, TeamSize: version.TeamSize})
	}
	b.SeatTeams()
	err := b.Recipe.Validate()
	if err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	return g.CheckSize(b.Recipe)
}

// NoSuchBot says that the caller has no bot of some name, and returns the page on which to upload it.
func (c Caller) NoSuchBot(name string) (reason, uploadURL string) {
	name = fmt.Sprintf("%.100s", name)
	uploadURL = c.Origin + "/upload?name=" + url.QueryEscape(name)
	return fmt.Sprintf("you have no bot named %q: upload it at %s", name, uploadURL), uploadURL
}

// FindBot returns the bot that has or had an id, if it may take part in battles.
func (g *Gate) FindBot(ctx context.Context, caller Caller, id string) (store.Bot, error) {
	owner, name, _ := strings.Cut(id, "/")
	bot, err := g.Store.ResolveBot(ctx, owner, name)
	missing := errors.Is(err, store.ErrNotFound)
	switch {
	case missing && owner == caller.Name:
		reason, _ := caller.NoSuchBot(name)
		err = refusal.New(refusal.Invalid, reason)
	case missing || bot.Banned:
		err = refusal.Newf(refusal.Invalid, "there is no bot %.100q: an id is OWNER/NAME, such as sample/walls", id)
	case bot.Retired:
		err = refusal.Newf(refusal.Invalid, "%s cannot fight: its owner has retired it", bot.FullName())
	}
	return bot, err
}

// FindFighter is FindBot for an id that may end in a version's number, as owner/name@3 does.
// That version is then the bot's Intended one.
func (g *Gate) FindFighter(ctx context.Context, caller Caller, id string) (store.Bot, error) {
	id, suffix, numbered := strings.Cut(id, "@")
	bot, err := g.FindBot(ctx, caller, id)
	if err != nil || !numbered {
		return bot, err
	}
	missing := refusal.Newf(refusal.Invalid, "%s has no version %.20q", bot.FullName(), suffix)
	number, err := strconv.ParseInt(suffix, 10, 32)
	if err != nil {
		return bot, missing
	}
	if bot.OwnerID != caller.ID {
		version, problem := g.FightingVersion(bot, caller.ID)
		if problem == "" && version.Number != int(number) {
			return bot, refusal.Newf(
				refusal.Invalid,
				"only its owner can choose a version of %s, which now fights with version %d",
				bot.FullName(),
				version.Number,
			)
		}
		return bot, nil
	}
	version, err := g.Store.VersionNumbered(ctx, bot.ID, int(number))
	if err != nil {
		return bot, store.MissingAs(err, missing)
	}
	bot.Intended, err = g.BuiltVersion(ctx, bot, version)
	return bot, err
}

// BuiltVersion waits for a version's build, and refuses a version that fails it. The waiting cannot be
// left to the battle, because a battle falls back on an earlier version if the build fails.
func (g *Gate) BuiltVersion(ctx context.Context, bot store.Bot, version store.Version) (store.Version, error) {
	if version.State == store.Ready {
		return version, nil
	}
	if err := g.Dispatcher.AwaitBuild(ctx, bot.OwnerID, version.ID, versionPatience); err != nil {
		return version, err
	}
	version, err := g.Store.Version(ctx, version.ID)
	if err == nil && version.State != store.Ready {
		err = refusal.Newf(refusal.Invalid, "version %d of %s has not built", version.Number, bot.FullName())
	}
	return version, err
}

// FightingVersion chooses the version that takes a seat, or says why none can. Whoever has just uploaded a
// bot means that upload, so their battle waits for it. Other people's battles take the active version,
// and never a practice one.
func (g *Gate) FightingVersion(bot store.Bot, callerID string) (v store.Version, problem string) {
	mine := bot.OwnerID == callerID
	hasActive := bot.Active.Number > 0
	switch {
	case bot.Intended.Practice && !mine:
		problem = "its owner has only practised with it, and has not chosen a version to fight"
	case bot.Intended.Number == 0:
		problem = "it did not build, and has no earlier version that did"
	case bot.Intended.State == store.Building:
		problem = g.Dispatcher.CannotBuild(bot.Intended.Language)
	}
	switch {
	case problem == "" && (mine || !hasActive):
		return bot.Intended, ""
	case hasActive:
		return bot.Active, ""
	}
	return v, problem
}

// RequireFighter is FightingVersion for a request that is refused if no version can fight.
func (g *Gate) RequireFighter(bot store.Bot, callerID string) (store.Version, error) {
	version, problem := g.FightingVersion(bot, callerID)
	if problem != "" {
		return version, refusal.Newf(refusal.Invalid, "%s cannot fight: %s", bot.FullName(), problem)
	}
	return version, nil
}
