// Package room is the JSON of a room: its settings, its lobby, and the messages of its socket.
//
// Beneath it, lobby has the rules of the lobby, live plays a room's battle on a worker, drive turns keys
// into orders, and predict plays ahead in the browser. A room may instead be for a Game that the server knows
// nothing about, whose log is in steps. Fog is the setting that users know as radar only.
package room

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// Limits of a room.
const (
	MinPace, MaxPace = 10, 60
	MaxDelay         = 30
	MaxRounds        = 100
	MaxCountdown     = 10
	MaxSeats         = 16
	MaxTeams         = 4
	// MaxMembers counts those who wait for approval too.
	MaxMembers = 32
	// SeatsPerMember is how many people share one keyboard.
	SeatsPerMember = 2
	MaxChatLength  = 500
)

// The ways in which drivers keep in step. With Rollback the server never waits for an input, and browsers
// correct their guesses. With Lockstep it waits for every driver.
const (
	Rollback = "rollback"
	Lockstep = "lockstep"
)

// Setup is a room's settings, which its host chooses.
type Setup struct {
	Name        string `json:"name"`
	Listed      bool   `json:"listed" doc:"Anyone can find the room. Otherwise it takes the link."`
	Approval    bool   `json:"approval" doc:"Newcomers wait until the host lets them in."`
	Sync        string `json:"sync" enum:"rollback,lockstep"`
	Pace        int    `json:"pace" doc:"Ticks a second, from 10 to 60."`
	Delay       int    `json:"delay" doc:"How many ticks ahead inputs are scheduled, from 0 to 30."`
	Fog         bool   `json:"fog" doc:"Radar only: drivers get what their team senses, and spectators a round once it is over."`
	RandomTeams int    `json:"randomTeams" doc:"From 2 to 4 deals the seats into that many teams at each start. 0 keeps the chosen teams."`
	Rounds      int    `json:"rounds" doc:"From 1 to 100."`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	Countdown   int    `json:"countdown" doc:"Seconds before each round and after a pause, from 0 to 10."`
	LogStates   bool   `json:"logStates" doc:"Both sides log their states at a desync."`
	Game        Game   `json:"game,omitzero" doc:"The game that is played in place of tanks. It never changes."`
}

// SetupChanges are some settings. Those that are absent stay as they are, or take their defaults.
type SetupChanges struct {
	Name        *string `json:"name,omitempty"`
	Listed      *bool   `json:"listed,omitempty"`
	Approval    *bool   `json:"approval,omitempty"`
	Sync        *string `json:"sync,omitempty" enum:"rollback,lockstep"`
	Pace        *int    `json:"pace,omitempty"`
	Delay       *int    `json:"delay,omitempty"`
	Fog         *bool   `json:"fog,omitempty"`
	RandomTeams *int    `json:"randomTeams,omitempty"`
	Rounds      *int    `json:"rounds,omitempty"`
	Width       *int    `json:"width,omitempty"`
	Height      *int    `json:"height,omitempty"`
	Countdown   *int    `json:"countdown,omitempty"`
	LogStates   *bool   `json:"logStates,omitempty"`
	Game        *Game   `json:"game,omitempty" doc:"Only for a new room."`
}

// Defaults are the settings of a new room.
func Defaults(name string) Setup {
	battle := recipe.ServerDefault()
	return Setup{
		Name: name, Sync: Rollback, Pace: 30, Delay: 3, Countdown: 3,
		Rounds: battle.Rounds, Width: battle.Width, Height: battle.Height,
	}
}

// With returns the settings after some changes, or names the first that is impossible.
func (s Setup) With(c SetupChanges) (Setup, error) {
	s = Setup{
		Name:        *cmp.Or(c.Name, &s.Name),
		Listed:      *cmp.Or(c.Listed, &s.Listed),
		Approval:    *cmp.Or(c.Approval, &s.Approval),
		Sync:        *cmp.Or(c.Sync, &s.Sync),
		Pace:        *cmp.Or(c.Pace, &s.Pace),
		Delay:       *cmp.Or(c.Delay, &s.Delay),
		Fog:         *cmp.Or(c.Fog, &s.Fog),
		RandomTeams: *cmp.Or(c.RandomTeams, &s.RandomTeams),
		Rounds:      *cmp.Or(c.Rounds, &s.Rounds),
		Width:       *cmp.Or(c.Width, &s.Width),
		Height:      *cmp.Or(c.Height, &s.Height),
		Countdown:   *cmp.Or(c.Countdown, &s.Countdown),
		LogStates:   *cmp.Or(c.LogStates, &s.LogStates),
		Game:        s.Game,
	}
	if s.Sync != Rollback && s.Sync != Lockstep {
		return s, fmt.Errorf("sync must be rollback or lockstep, not %.20q", s.Sync)
	}
	var err error
	s.Name, err = CleanText("a room's name", s.Name, maxNameLength)
	if err != nil {
		return s, err
	}
	return s, cmp.Or(
		within("pace", s.Pace, MinPace, MaxPace),
		within("delay", s.Delay, 0, MaxDelay),
		within("rounds", s.Rounds, 1, MaxRounds),
		within("width", s.Width, recipe.MinField, recipe.MaxField),
		within("height", s.Height, recipe.MinField, recipe.MaxField),
		within("countdown", s.Countdown, 0, MaxCountdown),
		within("randomTeams, unless it is 0,", cmp.Or(s.RandomTeams, 2), 2, MaxTeams),
	)
}

func within(name string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", name, low, high, value)
	}
	return nil
}

// Listing is what anyone may know of a room, given its id.
type Listing struct {
	ID       string `json:"id" doc:"Whoever has it can ask to join."`
	URL      string `json:"url" doc:"The room's page."`
	Settings Setup  `json:"settings"`
	Host     string `json:"host" doc:"The host's name."`
	Members  int    `json:"members"`
	Seats    int    `json:"seats"`
	Playing  bool   `json:"playing"`
}

// Room is a room as one of its members sees it.
type Room struct {
	ID       string   `json:"id"`
	Settings Setup    `json:"settings"`
	You      int      `json:"you" doc:"The receiver's member id."`
	Host     int      `json:"host" doc:"The host's member id."`
	Members  []Member `json:"members" doc:"In the order of their coming. One who waits at the door sees only the host and themselves."`
	Seats    []Seat   `json:"seats" doc:"The line-up of the next battle."`
	Battle   *Battle  `json:"battle,omitempty" doc:"The battle under way, or else the latest."`
}

// The values of a member's Admission.
const (
	Waiting  = "waiting"
	Held     = "held"
	Admitted = "admitted"
)

// Member is a user in a room.
type Member struct {
	ID        int    `json:"id" doc:"Counts from 1, and is never used again in the room."`
	Name      string `json:"name"`
	Admission string `json:"admission" enum:"waiting,held,admitted" doc:"held: the host has seen the request, and asks for patience."`
	Ready     bool   `json:"ready"`
	Connected bool   `json:"connected"`
	Ping      int    `json:"ping" doc:"The round trip to their gateway in milliseconds, or 0 until it is known."`
}

// Seat is a place in the line-up, for a member or for a bot.
type Seat struct {
	ID       int    `json:"id" doc:"Counts from 1, and is never used again in the room."`
	Name     string `json:"name"`
	Team     int    `json:"team" doc:"From 1 to 4, or 0 to fight alone."`
	Member   int    `json:"member,omitempty" doc:"The member who drives."`
	Bot      string `json:"bot,omitempty" doc:"The bot's id, owner/name."`
	TeamSize int    `json:"teamSize,omitempty" doc:"If the bot is a whole team, how many tanks it had when it was seated."`
}

// Battle is a room's battle.
type Battle struct {
	Number     int           `json:"number" doc:"Counts the room's battles from 1."`
	State      string        `json:"state" enum:"queued,running,done,failed,cancelled"`
	WatchToken string        `json:"watchToken" doc:"For members who do not drive, and for the replay."`
	Paused     bool          `json:"paused"`
	Seed       uint32        `json:"seed,omitempty" doc:"In a room for another game, the seed of its random numbers."`
	Seats      []Seat        `json:"seats" doc:"In the order of the tanks. Inputs and frames count seats by their place in this list, from 0."`
	Result     *frame.Result `json:"result,omitempty"`
	Failure    string        `json:"failure,omitempty"`
}

// The kinds of Line.
const (
	Chat     = "chat"
	TeamChat = "team"
	Log      = "log"
)

// Line is a line of chat or of the game log.
type Line struct {
	Seq  int       `json:"seq" doc:"Rises. The gaps are other teams' lines."`
	Kind string    `json:"kind" enum:"chat,team,log"`
	From string    `json:"from,omitempty" doc:"Who wrote a line of chat."`
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}
