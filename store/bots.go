package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/bots/source"
	"github.com/gunheat/gunheat/bus/job"
)

// The states of a version. Failed is also a battle's.
const (
	Building = "building"
	Ready    = "ready"
	Failed   = "failed"
)

// Bot is a named program.
type Bot struct {
	ID      string
	OwnerID string
	Owner   string
	Name    string
	Newest  Version
	// Active is the last version that built. Its Number is 0 if none has.
	Active Version
	BotSettings
	// Banned is set while its owner is.
	Banned bool
}

// FullName is the bot's id in the API: owner/name.
func (b Bot) FullName() string { return b.Owner + "/" + b.Name }

// Version is one upload of a bot.
type Version struct {
	ID          string
	Number      int
	State       string
	Language    source.Language
	FileName    string
	SourceHash  string
	Diagnostics []source.Diagnostic
	CreatedAt   time.Time
}

const versionColumns = `id, number, state, language, file_name, source_hash, diagnostics, created_at`

func (v *Version) columns() []any {
	return []any{&v.ID, &v.Number, &v.State, &v.Language, &v.FileName, &v.SourceHash, fromJSON{&v.Diagnostics}, fromMillis{&v.CreatedAt}}
}

const selectBots = `SELECT b.id, b.owner_id, u.name, b.name, b.about, b.listed, b.open_source, b.share_with_team, b.retired, u.banned,
	n.id, n.number, n.state, n.language, n.file_name, n.source_hash, n.diagnostics, n.created_at,
	COALESCE(a.id, ''), COALESCE(a.number, 0), COALESCE(a.state, ''), COALESCE(a.language, ''),
	COALESCE(a.file_name, ''), COALESCE(a.source_hash, ''), a.diagnostics, a.created_at
	FROM bots b JOIN users u ON u.id = b.owner_id AND NOT b.deleted
	JOIN versions n ON n.bot_id = b.id AND n.number = b.newest_version
	LEFT JOIN versions a ON a.bot_id = b.id AND a.number = b.active_version `

func (b *Bot) columns() []any {
	own := []any{&b.ID, &b.OwnerID, &b.Owner, &b.Name, &b.About, &b.Listed, &b.OpenSource, &b.ShareWithTeam, &b.Retired, &b.Banned}
	return append(append(own, b.Newest.columns()...), b.Active.columns()...)
}

// Bot finds a bot by its owner's name and its own, in any case.
func (s *Store) Bot(ctx context.Context, owner, name string) (Bot, error) {
	return one(ctx, s.db, (*Bot).columns, selectBots+`WHERE u.name_key = $1 AND b.name_key = $2`, nameKey(owner), nameKey(name))
}

// Bots lists a user's bots, oldest first.
func (s *Store) Bots(ctx context.Context, ownerID string) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.owner_id = $1 ORDER BY b.id`, ownerID)
}

// Version returns a version by its id.
func (s *Store) Version(ctx context.Context, id string) (Version, error) {
	return one(ctx, s.db, (*Version).columns, `SELECT `+versionColumns+` FROM versions WHERE id = $1`, id)
}

// AddVersion stores an upload as the newest version of a bot, which it makes if need be, and holds
// a job to build it. Sending the same file again adds nothing, unless its build failed.
// A name that cannot be used gives a *NameError.
func (s *Store) AddVersion(ctx context.Context, ownerID, name string, upload source.Upload) (v Version, newBot bool, err error) {
	if name, err = CleanName(name); err != nil {
		return v, false, err
	}
	pieces := job.Pieces(upload.Content)
	v = Version{
		ID: newID(), State: Building, Language: source.Detect(upload), FileName: storable(upload.FileName),
		SourceHash: pieces[0].Hash, Diagnostics: []source.Diagnostic{}, CreatedAt: time.UnixMilli(s.now()).UTC(),
	}
	err = s.transact(ctx, func(tx *transaction) error {
		bot, err := lockBot(ctx, tx, ownerID, name)
		if err != nil {
			return err
		}
		newest, err := one(ctx, tx, (*Version).columns,
			`SELECT `+versionColumns+` FROM versions WHERE bot_id = $1 AND number = $2`, bot.ID, bot.Newest.Number)
		if newBot = errors.Is(err, ErrNotFound); err != nil && !newBot {
			return err
		}
		current := newest.State == Building || newest.Number == bot.Active.Number
		if current && newest.SourceHash == v.SourceHash && newest.FileName == v.FileName {
			v = newest
			return nil
		}
		for _, piece := range pieces {
			if err := putPiece(ctx, tx, piece); err != nil {
				return err
			}
		}
		v.Number = newest.Number + 1
		_, err = tx.ExecContext(ctx, `INSERT INTO versions
			(id, bot_id, number, state, language, file_name, source_hash, created_at, owner_id, lane, job, job_since)
			VALUES ($1, $2, $3, 'building', $4, $5, $6, $7, $8, $9, $10, $7)`,
			v.ID, bot.ID, v.Number, v.Language, v.FileName, v.SourceHash, v.CreatedAt.UnixMilli(), ownerID, job.BuildLane(v.Language), firstStage(ownerID))
		if err != nil {
			return err
		}
		if err := recordChoice(ctx, tx, bot.ID, v.ID, v.CreatedAt.UnixMilli()); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE bots SET newest_version = $2 WHERE id = $1`, bot.ID, v.Number)
		return err
	})
	return v, newBot, err
}

// lockBot makes or locks a bot's row, and returns its id and the numbers of its versions.
func lockBot(ctx context.Context, tx *transaction, ownerID, name string) (Bot, error) {
	bot, err := one(ctx, tx, func(b *Bot) []any { return []any{&b.ID, &b.Name, &b.Newest.Number, &b.Active.Number} },
		`INSERT INTO bots (id, owner_id, name, name_key, created_at, open_source) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (owner_id, name_key) DO UPDATE SET name = bots.name RETURNING id, name, newest_version, active_version`,
		newID(), ownerID, name, nameKey(name), tx.now(), ownerID == SampleUser)
	if err == nil && bot.Name != name {
		err = &NameError{Taken: true, Reason: fmt.Sprintf("you have a bot named %q, which is too like %q: use that name, or a different one", bot.Name, name)}
	}
	if err == nil && bot.Newest.Number == 0 {
		err = checkNotDeleted(ctx, tx, ownerID)
	}
	return bot, err
}

// finishBuild records a build. The bot's active version moves only forwards, and only to one that built.
func finishBuild(ctx context.Context, tx *transaction, id, ownerID string, outcome job.Outcome) error {
	built := outcome.Built
	if built == nil {
		fileName, err := one(ctx, tx, scalar[string], `SELECT file_name FROM versions WHERE id = $1`, id)
		if err != nil {
			return err
		}
		built = &job.Built{Diagnostics: []source.Diagnostic{{File: fileName, Severity: source.Error, Message: outcome.Failure}}}
	}
	diagnostics, err := toJSON(append([]source.Diagnostic{}, built.Diagnostics...))
	if err != nil {
		return err
	}
	state := Ready
	if built.Module == "" {
		state = Failed
	}
	bot, err := one(ctx, tx, func(b *Bot) []any { return []any{&b.ID, &b.Newest.Number} },
		`UPDATE versions SET state = $2, language = COALESCE(NULLIF($3, ''), language), module_hash = NULLIF($4, ''), memory = $5, diagnostics = $6
		WHERE id = $1 RETURNING bot_id, number`, id, state, built.Language, built.Module, built.Memory, diagnostics)
	if err != nil {
		return err
	}
	if state == Ready {
		if _, err := tx.ExecContext(ctx, `UPDATE bots SET active_version = $2 WHERE id = $1 AND active_version < $2`, bot.ID, bot.Newest.Number); err != nil {
			return err
		}
	}
	fullName, err := one(ctx, tx, scalar[string], `SELECT u.name || '/' || b.name FROM bots b JOIN users u ON u.id = b.owner_id WHERE b.id = $1`, bot.ID)
	if err != nil {
		return err
	}
	return post(ctx, tx, ownerID, Message{Type: "build", Bot: fullName, Version: bot.Newest.Number, State: state})
}
