package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/room/drive"
)

const (
	// MaxBatch is the most inputs in one message, and MaxLead how far ahead of the server one may be.
	MaxBatch = 128
	MaxLead  = 128
	maxSeq   = 1 << 30
)

// Request is any message from a client. Its type says which fields count.
type Request struct {
	Type string `json:"type" enum:"inputs,play,away,resync,ping,pong,chat,nickname,ready,sit,stand,team,leave,addBot,settings,approve,hold,refuse,kick,host,start,pause,resume,stop,close"`
	ID   int    `json:"id,omitempty" doc:"If given, a request about the lobby is answered by done or refused with this id."`

	Battle   int           `json:"battle,omitempty" doc:"inputs, play: the battle's number."`
	Seat     int           `json:"seat,omitempty" doc:"inputs: a place in the battle's seats. stand, team: a seat's id."`
	Seq      int           `json:"seq,omitempty" doc:"inputs: the tick that the first is for."`
	Inputs   []drive.Input `json:"inputs,omitempty" doc:"For consecutive ticks."`
	Snapshot []byte        `json:"snapshot,omitempty" doc:"resync: the client's own state, if its checksum differed."`
	At       float64       `json:"at,omitempty" doc:"ping: any number. pong: that of the ping."`
	Play     *Play         `json:"play,omitempty"`

	Text     string       `json:"text,omitempty" doc:"chat: the line. nickname: the name."`
	ToTeam   bool         `json:"toTeam,omitempty" doc:"chat: only for the sender's team."`
	Readers  []int        `json:"readers,omitempty" doc:"chat, with toTeam: member ids. The line is refused if anyone else would get it."`
	Ready    bool         `json:"ready,omitempty"`
	Team     int          `json:"team,omitempty" doc:"sit, team, addBot: from 1 to 4, or 0 to fight alone."`
	Bot      string       `json:"bot,omitempty" doc:"addBot: the bot's id."`
	Member   int          `json:"member,omitempty" doc:"approve, hold, refuse, kick, host: the member's id."`
	Settings SetupChanges `json:"settings,omitzero"`
	// TeamSize is that of an added bot. The gateway looks it up.
	TeamSize int `json:"-"`
}

// Parse reads a client's message. It lets an unknown type through, which the lobby then refuses.
func Parse(text []byte) (Request, error) {
	var r Request
	if err := json.Unmarshal(text, &r); err != nil {
		wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
		if ok && wrong.Field != "" {
			return r, fmt.Errorf("%.40s has a value of the wrong kind or size", wrong.Field)
		}
		return r, errors.New("a message must be a JSON object, with any snapshot in base64")
	}
	switch {
	case r.Type == "":
		return r, errors.New("a message needs a type")
	case r.Type == "play":
		return r, r.Play.check()
	case r.Type != "inputs":
		return r, nil
	case len(r.Inputs) == 0 || len(r.Inputs) > MaxBatch:
		return r, fmt.Errorf("a batch must have 1 to %d inputs, not %d", MaxBatch, len(r.Inputs))
	case slices.ContainsFunc(r.Inputs, func(in drive.Input) bool { return !in.Valid() }):
		return r, errors.New("an input has an unknown key, or a power above 30")
	}
	return r, within("seq", r.Seq, 0, maxSeq)
}
