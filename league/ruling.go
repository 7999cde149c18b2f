package league

// MaxFailures is how often the server may fail to play a ranked battle before a person must look at it.
const MaxFailures = 3

// Ending describes how a battle of a tournament, a ladder or a comparison ended.
type Ending struct {
	// Played says that the battle has a result. A bot's crash is part of a result.
	Played bool
	// Cancelled says that someone stopped the battle.
	Cancelled bool
	// BotMissing says that one of its bots was deleted, or does not build.
	BotMissing bool
	// EarlierFailures counts the times in a row that the server has already failed to play it.
	EarlierFailures int
}

// Ruling says what is recorded for a battle that has ended.
type Ruling string

// The rulings.
const (
	// Count records the battle's scores.
	Count Ruling = "count"
	// Forfeit is a loss for the side whose bot is missing. A ladder records nothing, and a comparison ends.
	Forfeit Ruling = "forfeit"
	// Repeat plays the battle again, and records nothing.
	Repeat Ruling = "repeat"
	// Retry records one more failure of the server's, and plays the battle again.
	Retry Ruling = "retry"
	// Hold records one more failure of the server's, and waits for a person to ask for another try.
	Hold Ruling = "hold"
)

// Judge is the one rule for who answers for a battle's end. Too little memory, a dead worker and
// the limit of CPU time are all the server's failures, and never count for or against a bot.
func Judge(e Ending) Ruling {
	switch {
	case e.Played:
		return Count
	case e.Cancelled:
		return Repeat
	case e.BotMissing:
		return Forfeit
	case e.EarlierFailures+1 < MaxFailures:
		return Retry
	}
	return Hold
}
