package api

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

// maxSetAsideShown is how many parked entries a table lists, and how many held ones.
const maxSetAsideShown = 50

// LadderEntry is one version of a bot, or of a team, on a ladder.
type LadderEntry struct {
	ID          int64           `json:"id"`
	Ladder      string          `json:"ladder"`
	LadderTitle string          `json:"ladderTitle"`
	Season      int64           `json:"season" doc:"The versions of the rules, the ABI and the fuel prices, as 1001001. Each change to the ladder's rules adds 1000000000. Seasons never mix."`
	Name        string          `json:"name"`
	Owner       string          `json:"owner"`
	Mine        bool            `json:"mine"`
	Bot         string          `json:"bot" doc:"The bot's id. It, version, language and codeSize are a team's leader's."`
	Version     int             `json:"version"`
	Language    source.Language `json:"language"`
	CodeSize    int             `json:"codeSize,omitempty" doc:"Robocode's measure of a Java robot."`
	House       bool            `json:"house" doc:"It is a house bot's."`
	store.Credit
	State   string `json:"state" enum:"ranked,parked,past" doc:"One that is not ranked keeps its last place and figures."`
	Reason  string `json:"reason,omitempty" doc:"Why it was parked, or is held."`
	Held    bool   `json:"held" doc:"The server could not play its battles. It keeps its place and record, and waits for a retry."`
	Place   int    `json:"place" doc:"From 1, and 0 before its first result."`
	Of      int    `json:"of" doc:"The entries on the ladder."`
	Settled bool   `json:"settled" doc:"Until then its place is provisional."`
	league.Rating
	CreatedAt time.Time `json:"createdAt"`
}

// LadderTable is a page of a ladder.
type LadderTable struct {
	league.Ladder
	On        bool          `json:"on" doc:"False if the operator has turned the ladders off."`
	Total     int           `json:"total" doc:"The ranked entries, on all pages."`
	Unsettled int           `json:"unsettled" doc:"Those of them that are still owed battles."`
	Entries   []LadderEntry `json:"entries" doc:"Best first."`
	Mine      []LadderEntry `json:"mine" doc:"The caller's ranked entries, on any page."`
	Held      []LadderEntry `json:"held" doc:"Up to 50 ranked entries that wait for a retry."`
	Parked    []LadderEntry `json:"parked" doc:"Up to 50: the caller's, and then the newest."`
	More
}

// Lineup is a team.
type Lineup struct {
	Bots []string `json:"bots" maxItems:"100" doc:"The ids of your own bots, samples or house bots, with one of yours first, as the leader."`
}

// LadderName is the path of a ladder.
type LadderName struct {
	Ladder string `path:"ladder" doc:"Every server has duel, melee and teams."`
}

type ladderRequest struct {
	LadderName
	Paging
	Containing string `query:"q" maxLength:"100" doc:"Only the entries whose name, owner or author contains this, in any case."`
}

type entrantRequest struct {
	LadderName
	Name string `path:"name" doc:"The name of your bot, or one for your team."`
}

type enterRequest struct {
	LadderName
	Name string `path:"name" doc:"The name of your bot, or one for your team."`
	Body *Lineup
}

func (a *API) ladderRoutes() {
	route(a, huma.Operation{
		OperationID: "getLadder",
		Method:      http.MethodGet,
		Path:        "/ladders/{ladder}",
		Security:    anyone,
		Summary:     "Get a ladder's table",
	}, a.getLadder)
	route(a, huma.Operation{
		OperationID: "enterLadder", Method: http.MethodPut, Path: "/me/ladders/{ladder}/{name}", Security: signedIn,
		Summary: "Enter a bot or a team on a ladder",
		Description: "Only a team of several uploads needs a body. " +
			"Each version that its owner chooses from then on takes the last one's place. " +
			"A version that returns in the same season keeps its record. " +
			"Entering again gives a parked entry a new try.",
	}, a.enterLadder)
	route(a, huma.Operation{
		OperationID: "leaveLadder",
		Method:      http.MethodDelete,
		Path:        "/me/ladders/{ladder}/{name}",
		Security:    signedIn,
		Summary:     "Withdraw from a ladder",
	}, func(ctx context.Context, in *entrantRequest) (*struct{}, error) {
		if _, err := a.findLadder(ctx, in.Ladder); err != nil {
			return nil, err
		}
		if err := a.Store.LeaveLadder(ctx, in.Ladder, caller(ctx).ID, in.Name); err != nil {
			return nil, store.MissingAs(
				err,
				huma.Error404NotFound(fmt.Sprintf("you have no entry named %.100q on this ladder", in.Name)),
			)
		}
		return nil, a.Dispatcher.SyncLadders(ctx)
	})
	route(a, huma.Operation{
		OperationID: "retryLadder",
		Method:      http.MethodPost,
		Path:        "/ladders/{ladder}/retry",
		Security:    signedIn,
		Summary:     "Let held entries play again",
		Description: "It releases the caller's own, and everyone's for an admin.",
	}, func(ctx context.Context, in *LadderName) (*struct{}, error) {
		if err := a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Battles); err != nil {
			return nil, err
		}
		defer a.Dispatcher.WakeLeagues()
		return nil, store.MissingAs(a.Store.RetryLadder(ctx, in.Ladder, caller(ctx).User), errNoLadder)
	})
}

var errNoLadder = huma.Error404NotFound("there is no such ladder")

func (a *API) findLadder(ctx context.Context, name string) (league.Ladder, error) {
	ladder, err := a.Store.FindLadder(ctx, name)
	return ladder, store.MissingAs(err, errNoLadder)
}

// entryDescriber returns describeEntry for entries that may be on any ladder.
func (a *API) entryDescriber(ctx context.Context) (func(store.Entry) LadderEntry, error) {
	ladders, err := a.Store.LaddersByName(ctx)
	return func(e store.Entry) LadderEntry { return a.describeEntry(ctx, ladders[e.Ladder], e) }, err
}

func (a *API) describeEntry(ctx context.Context, ladder league.Ladder, e store.Entry) LadderEntry {
	settings, _ := a.Dispatcher.Ladders()
	return LadderEntry{
		ID:          e.ID,
		Ladder:      e.Ladder,
		LadderTitle: ladder.Title,
		Season:      e.Season,
		Name:        e.Name,
		Owner:       e.Owner,
		Mine:        e.OwnerID == caller(ctx).ID,
		Bot:         e.Bot,
		Version:     e.Version,
		Language:    e.Language,
		CodeSize:    e.CodeSize,
		House:       e.OwnerID == store.HouseUser,
		Credit:      e.Credit,
		State:       e.State,
		Reason:      e.Reason,
		Place:       e.Place,
		Of:          e.Opponents + 1,
		Held: e.State == store.Ranked &&
			e.Form.Held(),
		Settled:   ladder.Closed || ladder.Settled(e.Record, e.Opponents-e.HeldOpponents, settings.Margin),
		Rating:    ladder.Rating(e.Record, e.Opponents),
		CreatedAt: e.CreatedAt,
	}
}

func (a *API) getLadder(ctx context.Context, in *ladderRequest) (*answer[LadderTable], error) {
	ladder, err := a.findLadder(ctx, in.Ladder)
	if err != nil {
		return nil, err
	}
	ranked, err := a.Store.Ladder(ctx, in.Ladder)
	if err != nil {
		return nil, err
	}
	table := LadderTable{Total: len(ranked), Mine: []LadderEntry{}, Held: []LadderEntry{}, Parked: []LadderEntry{}}
	table.Ladder = ladder
	_, table.On = a.Dispatcher.Ladders()
	all := make([]LadderEntry, len(ranked))
	for i, e := range ranked {
		all[i] = a.describeEntry(ctx, ladder, e)
		if all[i].Mine {
			table.Mine = append(table.Mine, all[i])
		}
		if all[i].Held && len(table.Held) < maxSetAsideShown {
			table.Held = append(table.Held, all[i])
		}
		if !all[i].Held && !all[i].Settled {
			table.Unsettled++
		}
	}
	if in.Containing != "" {
		all = slices.DeleteFunc(all, func(e LadderEntry) bool {
			return !strings.Contains(strings.ToLower(e.Name+"/"+e.Owner+"/"+e.Author), strings.ToLower(in.Containing))
		})
	}
	table.Entries, table.More = cutRanking(in.Paging, all)
	parked, err := a.Store.ParkedEntries(ctx, in.Ladder, caller(ctx).ID, maxSetAsideShown)
	for _, e := range parked {
		table.Parked = append(table.Parked, a.describeEntry(ctx, ladder, e))
	}
	return &answer[LadderTable]{table}, err
}

func (a *API) enterLadder(ctx context.Context, in *enterRequest) (*struct{}, error) {
	if err := a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Battles); err != nil {
		return nil, err
	}
	if err := a.Dispatcher.CheckStorage(ctx, caller(ctx).ID); err != nil {
		return nil, err
	}
	ladder, err := a.findLadder(ctx, in.Ladder)
	if err != nil {
		return nil, err
	}
	name := in.Name
	ids := []string{caller(ctx).Name + "/" + in.Name}
	if ladder.MaxBots > 1 && in.Body != nil {
		ids = in.Body.Bots
	}
	botIDs := make([]string, len(ids))
	members := make([]league.Member, len(ids))
	for seat, id := range ids {
		bot, err := a.Gate.FindBot(ctx, caller(ctx), id)
		if err != nil {
			return nil, err
		}
		serverTeammate := seat > 0 && store.IsServer(bot.OwnerID)
		if bot.OwnerID != caller(ctx).ID && !serverTeammate {
			return nil, refusal.New(
				refusal.Invalid,
				"a team is led by a bot of yours, and the rest are yours, samples or house bots",
			)
		}
		version, err := a.Gate.RequireFighter(bot, caller(ctx).ID)
		if err != nil {
			return nil, err
		}
		members[seat].TeamSize = version.TeamSize
		botIDs[seat] = bot.ID
		if ladder.MaxBots == 1 {
			name = bot.Name
		}
	}
	miscount := ladder.Miscount(members)
	if miscount != "" {
		return nil, refusal.New(refusal.Invalid, miscount)
	}
	_, on := a.Dispatcher.Ladders()
	if !on {
		return nil, huma.Error409Conflict("this server's operator has turned the ladders off")
	}
	if err := a.Store.EnterLadder(ctx, ladder.Name, caller(ctx).ID, name, botIDs); err != nil {
		return nil, store.MissingAs(err, errNoLadder)
	}
	return nil, a.Dispatcher.SyncLadders(ctx)
}
