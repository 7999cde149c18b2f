package api

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

// EntryMatchup is an entry's results against one opponent.
type EntryMatchup struct {
	Opponent LadderEntry `json:"opponent"`
	league.Rating
	ProblemIndex float64 `json:"problemIndex" doc:"Its APS here, less what the two entries' overall APS would predict. Below 0 marks a problem bot."`
}

// EntryDetail is an entry, and a page of its matchups.
type EntryDetail struct {
	Entry    LadderEntry    `json:"entry"`
	Matchups []EntryMatchup `json:"matchups" doc:"Worst first. A ranked entry has only those that count now."`
	More
}

// EntryList is a page of entries.
type EntryList struct {
	Entries []LadderEntry `json:"entries" doc:"Newest first."`
	More
}

// RankedSide is how an entry did in a battle.
type RankedSide struct {
	Entry    int64   `json:"entry"`
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	Survival float64 `json:"survival"`
	Firsts   int     `json:"firsts"`
}

// RankedBattle is a ladder's finished battle.
type RankedBattle struct {
	BattleLink
	Sides      []RankedSide `json:"sides"`
	FinishedAt time.Time    `json:"finishedAt"`
}

// RankedBattleList is a page of them.
type RankedBattleList struct {
	Battles []RankedBattle `json:"battles" doc:"Newest first."`
	More
}

type entryRequest struct {
	ID int64 `path:"id"`
	Paging
}

type entryBattlesRequest struct {
	ID       int64 `path:"id"`
	Opponent int64 `query:"opponent" doc:"Only those against this entry."`
	Paging
}

var errNoEntry = huma.Error404NotFound("there is no such entry on a ladder")

func (a *API) ladderEntryRoutes() {
	route(a, huma.Operation{
		OperationID: "getEntry",
		Method:      http.MethodGet,
		Path:        "/ladder-entries/{id}",
		Security:    anyone,
		Summary:     "Get a ladder's entry and its matchups",
	}, a.getEntry)
	route(a, huma.Operation{
		OperationID: "listEntryBattles",
		Method:      http.MethodGet,
		Path:        "/ladder-entries/{id}/battles",
		Summary:     "List an entry's battles",
	}, a.listEntryBattles)
	route(a, huma.Operation{
		OperationID: "listBotEntries",
		Method:      http.MethodGet,
		Path:        "/bots/{owner}/{name}/ladder-entries",
		Security:    anyone,
		Summary:     "List a bot's history on the ladders",
	}, func(ctx context.Context, in *botBattlesRequest) (*answer[EntryList], error) {
		bot, err := a.anyBot(ctx, in.BotID)
		if err != nil {
			return nil, err
		}
		describe, err := a.entryDescriber(ctx)
		if err != nil {
			return nil, err
		}
		before, _ := strconv.ParseInt(in.After, 10, 64) // Anything else means the first page.
		stored, err := a.Store.EntriesWith(ctx, bot, cmp.Or(before, math.MaxInt64), in.page().Limit)
		entries, more := cutPage(
			in.Paging,
			stored,
			func(e store.Entry) (string, LadderEntry) { return strconv.FormatInt(e.ID, 10), describe(e) },
		)
		return &answer[EntryList]{EntryList{entries, more}}, err
	})
}

func (a *API) getEntry(ctx context.Context, in *entryRequest) (*answer[EntryDetail], error) {
	entry, err := a.Store.Entry(ctx, in.ID)
	if err != nil {
		return nil, store.MissingAs(err, errNoEntry)
	}
	opponents, err := a.Store.Opponents(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	describe, err := a.entryDescriber(ctx)
	if err != nil {
		return nil, err
	}
	pairings, err := a.Store.Pairings(ctx, in.ID)
	detail := EntryDetail{Entry: describe(entry)}
	matchups := []EntryMatchup{}
	for _, opponent := range opponents {
		if entry.State != store.Ranked || opponent.State == store.Ranked {
			m := EntryMatchup{Opponent: describe(opponent), Rating: pairings[opponent.ID].Rating()}
			predicted := min(max(50+detail.Entry.APS-m.Opponent.APS, 0), 100)
			m.ProblemIndex = m.APS - predicted
			matchups = append(matchups, m)
		}
	}
	slices.SortFunc(matchups, func(x, y EntryMatchup) int {
		return cmp.Or(cmp.Compare(x.APS, y.APS), cmp.Compare(x.Opponent.ID, y.Opponent.ID))
	})
	detail.Matchups, detail.More = cutRanking(in.Paging, matchups)
	return &answer[EntryDetail]{detail}, err
}

func (a *API) listEntryBattles(ctx context.Context, in *entryBattlesRequest) (*answer[RankedBattleList], error) {
	fetch := func(page store.Page) ([]store.LadderBattle, error) {
		return a.Store.LadderBattles(ctx, in.ID, in.Opponent, page)
	}
	battles, more, err := readPage(in.Paging, fetch, func(b store.LadderBattle) (string, RankedBattle) {
		described := RankedBattle{
			BattleLink: linkTo(ctx, store.Battle{ID: b.ID, WatchToken: b.WatchToken}),
			FinishedAt: b.FinishedAt,
		}
		for i, side := range league.Sides(b.Result) {
			described.Sides = append(
				described.Sides,
				RankedSide{b.Sides[i].Entry, b.Sides[i].Name, side.Score, side.Survival, side.Firsts},
			)
		}
		return b.ID, described
	})
	if err == nil && len(battles) == 0 {
		_, err = a.Store.Entry(ctx, in.ID)
	}
	return &answer[RankedBattleList]{RankedBattleList{battles, more}}, store.MissingAs(err, errNoEntry)
}
