package frame

// The messages of a watch socket. "battle" comes first, and again when the battle's state
// changes; "result" or "failed" comes last. Clients ignore types that they do not know.

// BattleMessage describes the battle being watched.
type BattleMessage struct {
	Type   string `json:"type" enum:"battle"`
	Battle Battle `json:"battle"`
}

// FramesMessage carries consecutive frames.
type FramesMessage struct {
	Type   string  `json:"type" enum:"frames"`
	Frames []Frame `json:"frames"`
}

// TrimmedMessage says that the socket's next frame has been dropped, because the battle outgrew its share of the
// server's room for live frames. The socket waits, and goes on from the replay when the battle ends.
type TrimmedMessage struct {
	Type  string `json:"type" enum:"trimmed"`
	First int    `json:"first" doc:"The oldest frame that is still to be had. Reconnect from there not to wait."`
}

// ResultMessage follows the last frame.
type ResultMessage struct {
	Type   string `json:"type" enum:"result"`
	Result Result `json:"result"`
}

// FailedMessage says why the battle will have no result.
type FailedMessage struct {
	Type   string `json:"type" enum:"failed"`
	Reason string `json:"reason"`
}

// Battle is what a viewer needs besides the frames.
type Battle struct {
	State  string `json:"state" enum:"queued,running,done,failed,cancelled"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Rounds int    `json:"rounds"`
	Pace   int    `json:"pace" doc:"Ticks a second; 0 for as fast as the worker can play."`
	Seats  []Seat `json:"seats"`
	Frames int    `json:"frames" doc:"How many frames existed when this was sent. A late joiner can reconnect from near it to be live."`
	Place  int    `json:"place,omitempty" doc:"A queued battle's place in the queue, from 1."`

	CatchingUp bool `json:"catchingUp,omitempty" doc:"After a failure in the server, a worker is playing the battle again from its start. New frames come once it has caught up."`
	CaughtUp   int  `json:"caughtUp,omitempty" doc:"While catchingUp, the percentage of the way that it has come."`

	ID              string `json:"id,omitempty" doc:"Only for the user who started the battle, and who may cancel it."`
	ReplayProblem   string `json:"replayProblem,omitempty" doc:"Why a battle that is done has no frames to show. Its result stands."`
	ReplayWillRetry bool   `json:"replayWillRetry,omitempty" doc:"The replayProblem is a passing one: ask again in a few seconds."`
	Visibility      string `json:"visibility,omitempty" enum:"public,unlisted,private"`
	TakesMessages   bool   `json:"takesMessages,omitempty" doc:"Owners can send their bots messages now."`
	Fog             bool   `json:"fog,omitempty" doc:"It is a radar-only room's, so a round's frames come only once it is over."`
}

// Seat says who drives a tank.
type Seat struct {
	Name     string `json:"name" doc:"Distinct within the battle."`
	Bot      string `json:"bot" doc:"The bot's id, owner/name."`
	Language string `json:"language"`
	Team     int    `json:"team,omitempty" doc:"From 1, with gaps where a room left a team empty; absent for a bot that fights alone."`
	Mine     bool   `json:"mine,omitempty" doc:"The receiver owns this bot."`
	Open     bool   `json:"open,omitempty" doc:"The receiver gets this seat's private parts: it is theirs, or a teammate's."`
	Driver   bool   `json:"driver,omitempty" doc:"A person steers this tank, so it has no bot or language."`
	Deleted  bool   `json:"deleted,omitempty" doc:"The bot has been deleted, or the driver has left the server."`
}

// WebSocket close codes. After any other, reconnect with ?from= and back off.
const (
	// CloseFinished follows the last message.
	CloseFinished = 1000
	// CloseBadRequest and CloseUnknown are final: retrying cannot help.
	CloseBadRequest = 4400
	CloseUnknown    = 4404
	// CloseSignedOut says that the ticket or token is no good. Only a new one can help.
	CloseSignedOut = 4401
	// CloseRestarting and CloseTryLater come from a gateway that is stopping, or that cannot
	// reach its database or its bus.
	CloseRestarting = 1012
	CloseTryLater   = 1013
)
