package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/league"
)

// The states of a ladder's entry.
const (
	Ranked = "ranked"
	Parked = "parked"
	past   = "past"
)

// Credit is what a house bot's properties say of it.
type Credit struct {
	Author        string `json:"author,omitempty" doc:"Who wrote a house bot, by its properties."`
	AuthorVersion string `json:"authorVersion,omitempty" doc:"A house bot's version, by its properties."`
}

// Entry is one version of a bot, or of a team, on a ladder.
type Entry struct {
	ID, Season           int64
	Ladder               string
	OwnerID, Owner, Name string
	// Bot, as owner/name, and the fields from there to Credit are the leader's.
	Bot, BotID string
	Version    int
	Language   source.Language
	CodeSize   int
	Credit
	State, Reason string
	// Place counts from 1, and is 0 before the first result. An entry that is no longer ranked
	// keeps its last Place, Opponents and Record.
	Place, Opponents int
	Record           league.Record
	Form             league.Form
	// HeldOpponents counts those of its Opponents that cannot be played just now.
	HeldOpponents int
	CreatedAt     time.Time

	revision    int64
	ownerBanned bool
}

const selectEntries = `SELECT e.id, e.season, e.ladder, n.owner_id, u.name, n.name, u.name || '/' || b.name,
	v.number, v.language, e.state, e.reason, e.place, e.opponents, e.created_at, b.id, e.strikes, e.failures,
	e.revision, u.banned, v.code_size, v.author, v.author_version, ` + recordColumns + `
	FROM ladder_entries e
	JOIN ladder_entrants n ON n.id = e.entrant_id AND n.ladder NOT LIKE '` + deletedLadderMark + `%'
	JOIN users u ON u.id = n.owner_id JOIN versions v ON v.id = e.version_id JOIN bots b ON b.id = v.bot_id `

func (e *Entry) columns() []any {
	return recordFields(
		&e.Record,
		&e.ID,
		&e.Season,
		&e.Ladder,
		&e.OwnerID,
		&e.Owner,
		&e.Name,
		&e.Bot,
		&e.Version,
		&e.Language,
		&e.State,
		&e.Reason,
		&e.Place,
		&e.Opponents,
		fromMillis{&e.CreatedAt},
		&e.BotID,
		&e.Form.Strikes,
		&e.Form.Failures,
		&e.revision,
		&e.ownerBanned,
		&e.CodeSize,
		&e.Author,
		&e.AuthorVersion,
	)
}

// listEntries returns the entries that meet a condition. It hides the names of banned users, whose entries stay
// in a closed ladder's table and in others' history.
func listEntries(ctx context.Context, q querier, condition string, args ...any) ([]Entry, error) {
	entries, err := list(ctx, q, (*Entry).columns, selectEntries+condition, args...)
	for i := range entries {
		e := &entries[i]
		e.Season = league.RevisedSeason(e.Season, e.revision)
		if e.ownerBanned {
			e.Owner = bannedName
			e.Name = bannedName
			e.Bot = bannedName + "/" + bannedName
		}
	}
	return entries, err
}

// Ladder returns a ladder's ranked entries, best first. It reads one row for each, however many
// battles they have had.
func (s *Records) Ladder(ctx context.Context, ladder string) ([]Entry, error) {
	return ladderTable(ctx, s.db, ladder)
}

func ladderTable(ctx context.Context, q querier, ladder string) ([]Entry, error) {
	table, err := listEntries(ctx, q, `WHERE e.state = 'ranked' AND e.ladder = $1`, ladder)
	slices.SortFunc(table, func(a, b Entry) int {
		return cmp.Or(league.CompareRecords(a.Record, b.Record), cmp.Compare(a.ID, b.ID))
	})
	held := 0
	for _, entry := range table {
		if entry.Form.Held() {
			held++
		}
	}
	for i := range table {
		table[i].Opponents = len(table) - 1
		if !table[i].Form.Held() {
			table[i].HeldOpponents = held
		}
		if table[i].Record.Pairings > 0 {
			table[i].Place = i + 1
		}
	}
	return table, err
}

// ParkedEntries lists a ladder's parked entries: a user's own, and then the newest.
func (s *Records) ParkedEntries(ctx context.Context, ladder, userID string, limit int) ([]Entry, error) {
	return listEntries(ctx, s.db, `WHERE e.state = 'parked' AND e.ladder = $1
		ORDER BY CASE WHEN n.owner_id = $2 THEN 0 ELSE 1 END, e.id DESC LIMIT $3`, ladder, userID, limit)
}

// Entry returns an entry in any state.
func (s *Records) Entry(ctx context.Context, id int64) (Entry, error) {
	entries, err := s.placedEntries(ctx, `WHERE e.id = $1`, id)
	if err != nil || len(entries) == 0 {
		return Entry{}, cmp.Or(err, ErrNotFound)
	}
	return entries[0], nil
}

// EntriesWith lists the entries, on any ladder, in which a bot's owner has fielded it, newest first. It begins
// with the first whose id is less than before.
func (s *Records) EntriesWith(ctx context.Context, bot Bot, before int64, limit int) ([]Entry, error) {
	return s.placedEntries(ctx,
		`WHERE n.id IN (SELECT entrant_id FROM ladder_members WHERE bot_id = $1) AND n.owner_id = $2 AND e.id < $3
		ORDER BY e.id DESC LIMIT $4`, bot.ID, bot.OwnerID, before, limit)
}

// placedEntries returns the entries that meet a condition. A ranked entry's place depends on all the others, so it
// reads the whole table of each ladder that it meets.
func (s *Records) placedEntries(ctx context.Context, condition string, args ...any) ([]Entry, error) {
	entries, err := listEntries(ctx, s.db, condition, args...)
	read := map[string]bool{}
	placed := map[int64]Entry{}
	for i, e := range entries {
		if e.State == Ranked && !read[e.Ladder] {
			read[e.Ladder] = true
			table, err := s.Ladder(ctx, e.Ladder)
			if err != nil {
				return nil, err
			}
			for _, ranked := range table {
				placed[ranked.ID] = ranked
			}
		}
		ranked, found := placed[e.ID]
		if found {
			entries[i] = ranked
		}
	}
	return entries, err
}

// Pairings returns an entry's pairings, by opponent.
func (s *Records) Pairings(ctx context.Context, entryID int64) (map[int64]league.Pairing, error) {
	return pairingsOf(ctx, s.db, entryID)
}

// Opponents lists the entries that an entry has played against, including those that are no longer ranked.
func (s *Records) Opponents(ctx context.Context, entryID int64) ([]Entry, error) {
	return s.placedEntries(ctx, `WHERE e.id IN (SELECT opponent_id FROM ladder_pairings WHERE entry_id = $1)`, entryID)
}

// LadderBattle is a finished battle of a ladder's.
type LadderBattle struct {
	ID, WatchToken string
	Result         frame.Result
	FinishedAt     time.Time
	// Sides are its entries, in seat order.
	Sides []LadderSide
}

// LadderSide names an entry in a battle.
type LadderSide struct {
	Entry int64
	Name  string
}

// LadderBattles lists an entry's finished battles, newest first. With an opponent other than 0,
// it lists only those that both were in.
func (s *Records) LadderBattles(ctx context.Context, entryID, opponentID int64, page Page) ([]LadderBattle, error) {
	const done = `(SELECT state FROM battles WHERE id = battle_id) = 'done'`
	ids := newestOf(`ladder_sides`, `battle_id || ''`, `entry_id = $3 AND `+done)
	args := []any{page.before(), page.Limit, entryID}
	if opponentID != 0 && opponentID != entryID {
		ids = newestOf(`ladder_meetings`, `battle_id || ''`, `entry_id = $3 AND opponent_id = $4`)
		args = []any{page.before(), page.Limit, min(entryID, opponentID), max(entryID, opponentID)}
	}
	battles, err := list(ctx, s.db, func(b *LadderBattle) []any {
		return []any{&b.ID, &b.WatchToken, fromJSON{&b.Result}, fromMillis{&b.FinishedAt}}
	}, `SELECT id, watch_token, result, finished_at FROM battles WHERE id IN (`+ids+`) ORDER BY id || '' DESC`, args...)
	if err != nil {
		return nil, err
	}
	for i := range battles {
		battles[i].Sides, err = list(ctx, s.db, func(s *LadderSide) []any { return []any{&s.Entry, &s.Name} },
			`SELECT e.id, CASE WHEN u.banned THEN '`+bannedName+`' ELSE n.name END
			FROM ladder_sides s JOIN ladder_entries e ON e.id = s.entry_id JOIN ladder_entrants n ON n.id = e.entrant_id
			JOIN users u ON u.id = n.owner_id JOIN ladders l ON l.name = e.ladder
			WHERE s.battle_id = $1 ORDER BY s.side`, battles[i].ID)
		if err != nil {
			return nil, err
		}
	}
	// A battle has no sides once it or its ladder has been deleted.
	return slices.DeleteFunc(battles, func(b LadderBattle) bool { return len(b.Sides) == 0 }), nil
}
