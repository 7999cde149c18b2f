package cli

import (
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/internal/source"
)

// trustFlag belongs to every command that builds other people's bots on this machine.
type trustFlag struct {
	Trust bool `env:"GUNHEAT_TRUST" help:"Compile other people's bots even where this machine cannot confine a compiler."`
}

// ownBots are the BOT arguments that a command takes for the user's own work.
type ownBots []string

// isStranger reports whether a bot is somebody else's. A sample is not.
func (own ownBots) isStranger(argument string) bool {
	_, isSample := findSample(argument)
	return !isSample && !slices.Contains(own, argument)
}

// localArena builds bots for a command on this machine, and knows whose they are.
type localArena struct {
	*battle.Arena
	own            ownBots
	trustStrangers bool
}

func openArena(c console, own ownBots, trustStrangers bool) (*localArena, error) {
	// Trust is decided bot by bot, in admit.
	arena, err := battle.NewArena(battle.Config{Trusted: true, Progress: c.err})
	if err != nil {
		return nil, err
	}
	return &localArena{Arena: arena, own: own, trustStrangers: trustStrangers}, nil
}

// admit refuses somebody else's bot if its compiler would be free to read the user's files.
func (a *localArena) admit(argument string, upload source.Upload) error {
	if a.trustStrangers || !a.own.isStranger(argument) {
		return nil
	}
	language := source.Detect(upload)
	reason := a.CannotConfine(language)
	if reason == nil {
		return nil
	}
	return fmt.Errorf("%s is in %s, and could make its compiler read your files, since %w. "+
		"If you trust its author, add --trust or set GUNHEAT_TRUST=true",
		printable(argument), language.Title(), reason)
}
