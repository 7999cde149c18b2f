package steps

import (
	"slices"

	"github.com/gunheat/gunheat/room"
)

// Vote is where one player stands on the game's end.
type Vote struct {
	// Ending is nil while their page plays on.
	Ending *room.Ending
	// Gone says that they have been away for too long to be waited for.
	Gone bool
}

// Decide returns how a game has ended, or nil if it goes on. Only the pages know the rules, so it ends as
// more than half of the players who count say. If all have ended it and no such majority agrees, it ends
// with the latest of them, and has no scores. A player who has gone without ending it does not count.
func Decide(votes []Vote) *room.Ending {
	var endings []*room.Ending
	counted := 0
	for _, vote := range votes {
		if vote.Ending != nil {
			endings = append(endings, vote.Ending)
		}
		if vote.Ending != nil || !vote.Gone {
			counted++
		}
	}
	latest := 0
	for _, ending := range endings {
		agreeing := 0
		for _, other := range endings {
			if other.Steps == ending.Steps && slices.Equal(other.Scores, ending.Scores) {
				agreeing++
			}
		}
		if 2*agreeing > counted {
			return ending
		}
		latest = max(latest, ending.Steps)
	}
	if counted == 0 || len(endings) < counted {
		return nil
	}
	return &room.Ending{Steps: latest}
}
