package api

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/store"
)

// findBot returns the bot that has or had an id, if it may take part in battles.
func (a *API) findBot(ctx context.Context, id string) (store.Bot, error) {
	owner, name, _ := strings.Cut(id, "/")
	bot, err := a.Store.ResolveBot(ctx, owner, name)
	missing := errors.Is(err, store.ErrNotFound)
	switch {
	case missing && owner == caller(ctx).Name:
		err = impossible(missingBot(ctx, name).Error())
	case missing || bot.Banned:
		err = impossible(fmt.Sprintf("there is no bot %.100q: an id is OWNER/NAME, such as sample/walls", id))
	case bot.Retired:
		err = impossible(bot.FullName() + " cannot fight: its owner has retired it")
	}
	return bot, err
}

// findFighter is findBot for an id that may end in a version's number, as owner/name@3 does.
// That version is then the bot's Intended one.
func (a *API) findFighter(ctx context.Context, id string) (store.Bot, error) {
	id, suffix, numbered := strings.Cut(id, "@")
	bot, err := a.findBot(ctx, id)
	if err != nil || !numbered {
		return bot, err
	}
	missing := impossible(fmt.Sprintf("%s has no version %.20q", bot.FullName(), suffix))
	number, err := strconv.ParseInt(suffix, 10, 32)
	if err != nil {
		return bot, missing
	}
	if bot.OwnerID != caller(ctx).ID {
		version, problem := a.fighter(bot, caller(ctx).ID)
		if problem == "" && version.Number != int(number) {
			return bot, impossible("only its owner can choose a version of " + bot.FullName())
		}
		return bot, nil
	}
	version, err := a.Store.VersionNumbered(ctx, bot.ID, int(number))
	if err != nil {
		return bot, missingAs(err, missing)
	}
	bot.Intended, err = a.builtVersion(ctx, bot, version)
	return bot, err
}

// builtVersion waits for a version's build, and insists that it succeeded. A battle that did the
// waiting would put another version in the place of one that fails.
func (a *API) builtVersion(ctx context.Context, bot store.Bot, version store.Version) (store.Version, error) {
	if version.State == store.Ready {
		return version, nil
	}
	if err := a.Dispatcher.AwaitBuild(ctx, bot.OwnerID, version.ID, versionPatience); err != nil {
		return version, err
	}
	version, err := a.Store.Version(ctx, version.ID)
	if err == nil && version.State != store.Ready {
		err = impossible(fmt.Sprintf("version %d of %s has not built", version.Number, bot.FullName()))
	}
	return version, err
}

// fighter chooses the version that takes a seat. Whoever has just uploaded a bot means that upload,
// so their battle waits for it. Other people's battles take the active version, and never a practice one.
func (a *API) fighter(bot store.Bot, callerID string) (v store.Version, problem string) {
	mine, built := bot.OwnerID == callerID, bot.Active.Number > 0
	switch {
	case bot.Intended.Practice && !mine:
		problem = "its owner has only practised with it, and has not chosen a version to fight"
	case bot.Intended.Number == 0:
		problem = "it did not build, and has no earlier version that did"
	case bot.Intended.State == store.Building:
		problem = a.Dispatcher.CannotBuild(bot.Intended.Language)
	}
	switch {
	case problem == "" && (mine || !built):
		return bot.Intended, ""
	case built:
		return bot.Active, ""
	}
	return v, problem
}
