package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/league"
)

const (
	// maxRivals is how many of a battle's other sides a message names.
	maxRivals = 5
	// driverRival stands among a message's rivals for a person who drove a tank, and so has no bot.
	driverRival = "driver"
)

// mailedSeat is a seat's bot, as a message needs it.
type mailedSeat struct {
	seat, version  int
	botID, ownerID string
}

// postBattleEnd tells a battle's owner how it ended, for which of their bots, and against whom.
func postBattleEnd(ctx context.Context, tx *transaction, ownerID string, outcome job.Outcome, m Message) error {
	seats, err := list(ctx, tx, func(s *mailedSeat) []any { return []any{&s.seat, &s.version, &s.botID, &s.ownerID} },
		`SELECT s.seat, v.number, v.bot_id, v.owner_id FROM seats s JOIN versions v ON v.id = s.version_id
		WHERE s.battle_id = $1 ORDER BY s.seat`, m.Battle)
	if err != nil {
		return err
	}
	ownSeat := -1
	botIDs := map[int]string{}
	var sides []frame.TeamResult
	for _, s := range seats {
		botIDs[s.seat] = s.botID
		sides = append(sides, frame.TeamResult{Seats: []int{s.seat}})
		if ownSeat < 0 && s.ownerID == ownerID {
			ownSeat = s.seat
			m.BotID = s.botID
			m.Version = s.version
		}
	}
	if outcome.Played != nil {
		sides = bestFirst(outcome.Played.Result)
		m.Place, m.Tied = placeOf(ownSeat, sides)
		m.Of = len(sides)
	}
	for _, side := range sides {
		if !slices.Contains(side.Seats, ownSeat) && len(m.RivalIDs) < maxRivals {
			m.RivalIDs = append(m.RivalIDs, cmp.Or(botIDs[side.Seats[0]], driverRival))
		}
	}
	return post(ctx, tx, ownerID, m)
}

func bestFirst(result frame.Result) []frame.TeamResult {
	return slices.SortedStableFunc(slices.Values(league.Teams(result)), func(a, b frame.TeamResult) int {
		return cmp.Compare(b.Score.Total, a.Score.Total)
	})
}

// placeOf returns a seat's place among sides that are in order, and whether another side shares it.
// With no such seat, the place is 0 and the tie is that of the first place.
func placeOf(seat int, sides []frame.TeamResult) (place int, tied bool) {
	own := slices.IndexFunc(sides, func(side frame.TeamResult) bool { return slices.Contains(side.Seats, seat) })
	var equal []int
	for i, side := range sides {
		if side.Score.Total == sides[max(own, 0)].Score.Total {
			equal = append(equal, i)
		}
	}
	if own >= 0 {
		place = equal[0] + 1
	}
	return place, len(equal) > 1
}
