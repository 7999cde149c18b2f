package cli

import (
	"slices"

	"github.com/alecthomas/kong"
)

// command is one of gunheat's commands. Kong reads its flags and its Run method from action.
type command struct {
	name   string
	action any
	help   string
}

// hiddenCommand is for programs, so the help leaves it out.
const hiddenCommand = "gym"

func allCommands() []command {
	return []command{
		{"serve", &serveCommand{}, "Run a whole arena on this machine, and print its address."},
		{"new", &newCommand{}, "Write a working bot to begin from, set up for your editor."},
		{"fight", &fightCommand{}, "Play a battle on this machine, and print its result."},
		{"dev", &devCommand{}, "Watch and debug a bot in your browser, and run it again whenever you save it."},
		{"check", &checkCommand{}, "Build a bot, and say what is wrong with it."},
		{"replay", &replayCommand{}, "Verify a replay, and print its result or its frames."},
		{"compare", &compareCommand{}, "Find out whether a new version of a bot scores more than the old one."},
		{"gauntlet", &gauntletCommand{}, "Measure a bot against many opponents, and find those that trouble it most."},
		{"tune", &tuneCommand{}, "Search for the values of a bot's parameters that score best."},
		{
			"tournament",
			&tournamentCommand{},
			"Play a round robin, a knockout or a rumble between the bots in a folder.",
		},
		{"doctor", &doctorCommand{}, "List the languages that this machine can build, and how to add the rest."},
		{"manual", &manualCommand{}, "Print a page of the manual, as Markdown."},
		{"login", &loginCommand{}, "Sign in to a server, for push, pull and watch."},
		{"logout", &logoutCommand{}, "Sign out, and revoke the token that login made."},
		{"push", &pushCommand{}, "Upload a bot to a server, and perhaps start a battle there."},
		{"pull", &pullCommand{}, "Fetch a bot of yours, or an open one, from a server."},
		{"watch", &watchCommand{}, "Follow a battle on a server, and print its result."},
		{"import", &importCommand{}, "As an admin, make a folder or a zip of bots into a server's house bots."},
		{"gateway", &gatewayCommand{}, "Run one gateway of a cluster: the pages, the API and the sockets."},
		{"worker", &workerCommand{}, "Run one worker: build bots and play battles for any gateway."},
		{"backup", &backupCommand{}, "Save a whole arena in one file, even while it runs."},
		{"restore", &restoreCommand{}, "Fill an empty SQLite or Postgres arena from a backup of either."},
		{"gym", &gymCommand{}, "Play the battles of the Python environments, over standard input and output."},
		{"completion", &completionCommand{}, "Print the script that completes these commands in your shell."},
	}
}

// commandsFor gives kong the command that is named, or all of them if the word names none.
// To read the flags of every command takes longer than a short battle.
func commandsFor(word string) []kong.Option {
	commands := allCommands()
	named := slices.IndexFunc(commands, func(c command) bool { return c.name == word })
	if named >= 0 {
		commands = commands[named : named+1]
	}
	var options []kong.Option
	for _, c := range commands {
		var tags []string
		if c.name == hiddenCommand {
			tags = append(tags, "hidden")
		}
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.action, tags...))
	}
	return options
}
