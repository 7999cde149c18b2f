package room

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
)

// Limits of a game that the server knows nothing about.
const (
	MinStep, MaxStep = 25, 100
	// MaxActionBytes bounds one action. A Play has up to MaxPlayActions, with MaxPlayBytes of data in all.
	MaxActionBytes = 1 << 10
	MaxPlayActions = 64
	MaxPlayBytes   = 4 << 10
	// MaxPlayerLogBytes is each player's share of a game's log.
	MaxPlayerLogBytes = 2 << 20

	defaultStep      = 50
	defaultGameDelay = 2
	maxGameURLBytes  = 500
	maxScore         = 1e15
)

// Game says which game a room is for. The zero Game stands for tanks.
type Game struct {
	Name       string `json:"name" doc:"Up to 60 characters. Change it whenever old and new pages could not play together."`
	URL        string `json:"url,omitempty" doc:"The page on which it is played, on an origin that the operator allows."`
	Step       int    `json:"step,omitempty" doc:"Milliseconds from one step to the next, from 25 to 100. 50 unless given."`
	MinPlayers int    `json:"minPlayers,omitempty" doc:"The fewest seats with which it starts. 1 unless given."`
	MaxPlayers int    `json:"maxPlayers,omitempty" doc:"Up to 16, which is the default. Those who come later watch."`
}

// ForGame reports whether the room is for a game other than tanks.
func (s Setup) ForGame() bool { return s.Game != Game{} }

// NewSetup returns a new room's settings, given its default name, or names the first that is impossible.
func NewSetup(name string, chosen SetupChanges) (s Setup, err error) {
	s = Defaults(name)
	if chosen.Game != nil {
		s, err = s.WithGame(*chosen.Game)
	}
	if err != nil {
		return s, err
	}
	return s.With(chosen)
}

// WithGame returns a new room's settings for a game, or names what is impossible about it.
func (s Setup) WithGame(g Game) (Setup, error) {
	var err error
	g.Name, err = CleanText("a game's name", g.Name, maxNameLength)
	if err != nil {
		return s, err
	}
	g.Step = cmp.Or(g.Step, defaultStep)
	g.MinPlayers = cmp.Or(g.MinPlayers, 1)
	g.MaxPlayers = cmp.Or(g.MaxPlayers, MaxSeats)
	s.Game = g
	s.Delay = defaultGameDelay
	return s, cmp.Or(
		within("a game's step", g.Step, MinStep, MaxStep),
		within("maxPlayers", g.MaxPlayers, 1, MaxSeats),
		within("minPlayers", g.MinPlayers, 1, g.MaxPlayers),
		checkGameURL(g.URL),
	)
}

func checkGameURL(address string) error {
	if address == "" {
		return nil
	}
	if len(address) > maxGameURLBytes {
		return fmt.Errorf("a game's url may have %d bytes, and this has %d", maxGameURLBytes, len(address))
	}
	page, err := url.Parse(address)
	if err != nil || page.Host == "" || page.User != nil || page.Fragment != "" {
		return errors.New("a game's url must be a page's whole address, with no user and no # part")
	}
	return nil
}

// Origin is the scheme and host of the game's page, or "" if it has none.
func (g Game) Origin() string {
	page, err := url.Parse(g.URL)
	if err != nil || g.URL == "" {
		return ""
	}
	return page.Scheme + "://" + page.Host
}

// Link returns the address at which the game's page opens something, which is "room" or "replay".
// It is "" for a game that has no page.
func (g Game) Link(what, id string) string {
	if g.URL == "" {
		return ""
	}
	return g.URL + "#" + what + "=" + id
}

// Play is all that a page has to say about a game under way. A page sends one at least twice a second.
type Play struct {
	Sender    int        `json:"sender" doc:"A number that the page draws once. It tells this page's actions from another's."`
	From      int        `json:"from" doc:"The first step that the page lacks."`
	Want      bool       `json:"want,omitempty" doc:"Asks for the steps from there, after a gap or while behind."`
	Actions   []Action   `json:"actions,omitempty"`
	Checksums []Checksum `json:"checksums,omitempty"`
	Ending    *Ending    `json:"ending,omitempty" doc:"Repeated until the room says that the game is done."`
}

// Action is something that a player does. The server never looks into its data.
type Action struct {
	Seat   int    `json:"seat" doc:"A place in the battle's seats."`
	Step   int    `json:"step" doc:"The step that it is meant for. A late one goes into the next."`
	Number int    `json:"number,omitempty" doc:"Counts the sender's actions that must arrive, from 1. One without a number may be lost."`
	Data   string `json:"data"`
}

// Checksum stands for a page's state after some steps.
type Checksum struct {
	Steps int    `json:"steps"`
	Sum   uint32 `json:"sum"`
}

// Ending is a page's word that the game is over.
type Ending struct {
	Steps  int       `json:"steps" doc:"How many steps were played."`
	Scores []float64 `json:"scores,omitempty" doc:"One for each seat. The highest wins."`
}

// StepsMessage carries steps that are stored, and so will never change. With none, it only tells the clock.
type StepsMessage struct {
	Type   string `json:"type" enum:"steps"`
	Battle int    `json:"battle"`
	From   int    `json:"from"`
	To     int    `json:"to" doc:"The step before which they end."`
	Head   int    `json:"head" doc:"The server's next step. A page that has fewer asks for more."`
	Log    []byte `json:"log,omitempty" doc:"What happened in these steps."`
	Spent  bool   `json:"spent,omitempty" doc:"The receiver has used up their share of the log, and can only watch."`
	Clock  Clock  `json:"clock" doc:"Its acked is how many of this sender's numbered actions are stored."`
}

// GameReplay is a finished game.
type GameReplay struct {
	Game    Game      `json:"game"`
	Seed    uint32    `json:"seed"`
	Players []Player  `json:"players" doc:"By seat."`
	Steps   int       `json:"steps"`
	Scores  []float64 `json:"scores,omitempty" doc:"By seat, if the players agreed on any."`
	Log     []byte    `json:"log"`
}

// Player is who had a seat in a game.
type Player struct {
	Name string `json:"name"`
	Team int    `json:"team" doc:"From 1 to 4, or 0 for one who played alone."`
}

// Bytes is the size of the actions' data.
func (p *Play) Bytes() (size int) {
	for _, action := range p.Actions {
		size += len(action.Data)
	}
	return size
}

func (p *Play) check() error {
	if p == nil {
		return errors.New("a message of the type play needs a play")
	}
	problem := cmp.Or(
		within("sender", p.Sender, 0, maxSeq),
		within("from", p.From, 0, maxSeq),
		within("the number of actions", len(p.Actions), 0, MaxPlayActions),
		within("the bytes of all actions", p.Bytes(), 0, MaxPlayBytes),
		within("the number of checksums", len(p.Checksums), 0, MaxPlayActions),
	)
	for _, action := range p.Actions {
		problem = cmp.Or(problem, within("the bytes of an action", len(action.Data), 0, MaxActionBytes))
	}
	if p.Ending == nil {
		return problem
	}
	for _, score := range p.Ending.Scores {
		if score < -maxScore || score > maxScore {
			return fmt.Errorf("a score must be within %g of 0, not %g", maxScore, score)
		}
	}
	return cmp.Or(problem, within("the number of scores", len(p.Ending.Scores), 0, MaxSeats))
}
