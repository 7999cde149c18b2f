package store

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gunheat/gunheat/internal/source"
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
	// Active is the version that fights: the owner's latest choice that has built. Its Number is 0 if there is none.
	Active Version
	// Intended is the version that the owner means by the bot's id: their latest choice that has not
	// failed, or else their latest practice that has not. It may still be building, and its Number may be 0.
	Intended Version
	BotSettings
	// Banned is set while its owner is.
	Banned bool
}

// FullName is the bot's id in the API: owner/name.
func (b Bot) FullName() string { return b.Owner + "/" + b.Name }

// Version is one upload of a bot.
type Version struct {
	ID          string
	BotID       string
	Number      int
	State       string
	Language    source.Language
	FileName    string
	SourceHash  string
	Diagnostics []source.Diagnostic
	CreatedAt   time.Time
	// Practice is set until the owner chooses this version to fight.
	Practice bool
	// CodeSize is 0 unless it is a Java robot that has built.
	CodeSize int
	Credit
	// TeamSize is how many seats it takes if it is one of Robocode's teams, and otherwise 0.
	TeamSize int
}

// versionColumns are those of the version with an alias. They hold zero values if a join found none.
func versionColumns(alias string) string {
	return strings.ReplaceAll(`COALESCE(V.id, ''), COALESCE(V.bot_id, ''), COALESCE(V.number, 0), COALESCE(V.state, ''),
		COALESCE(V.language, ''), COALESCE(V.file_name, ''), COALESCE(V.source_hash, ''), V.diagnostics, V.created_at,
		COALESCE(V.code_size, 0), COALESCE(V.author, ''), COALESCE(V.author_version, ''),
		V.id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM bot_choices WHERE version_id = V.id),
		COALESCE(V.team_size, 0)`, "V.", alias+".")
}

var selectVersions = `SELECT ` + versionColumns("v") + ` FROM versions v `

func (v *Version) columns() []any {
	return []any{
		&v.ID, &v.BotID, &v.Number, &v.State, &v.Language, &v.FileName, &v.SourceHash,
		fromJSON{&v.Diagnostics}, fromMillis{&v.CreatedAt}, &v.CodeSize, &v.Author, &v.AuthorVersion,
		&v.Practice, &v.TeamSize,
	}
}

var selectBots = `SELECT b.id, b.owner_id, u.name, b.name,
	b.about, b.listed, b.open_source, b.share_with_team, b.retired, u.banned,
	` + versionColumns("n") + `, ` + versionColumns("a") + `, ` + versionColumns("i") + `
	FROM bots b JOIN users u ON u.id = b.owner_id AND NOT b.deleted
	JOIN versions n ON n.bot_id = b.id AND n.number = b.newest_version
	LEFT JOIN versions a ON a.bot_id = b.id AND a.number = b.active_version
	LEFT JOIN versions i ON i.id = COALESCE(
		(SELECT v.id FROM bot_choices c JOIN versions v ON v.id = c.version_id
			WHERE c.bot_id = b.id AND v.state <> 'failed' ORDER BY c.chosen_at DESC, c.id DESC LIMIT 1),
		(SELECT id FROM versions WHERE bot_id = b.id AND state <> 'failed' ORDER BY number DESC LIMIT 1)) `

func (b *Bot) columns() []any {
	own := []any{
		&b.ID, &b.OwnerID, &b.Owner, &b.Name,
		&b.About, &b.Listed, &b.OpenSource, &b.ShareWithTeam, &b.Retired, &b.Banned,
	}
	return slices.Concat(own, b.Newest.columns(), b.Active.columns(), b.Intended.columns())
}

// Bot finds a bot by its owner's name and its own, in any case. ResolveBot also knows former names.
func (s *Records) Bot(ctx context.Context, owner, name string) (Bot, error) {
	return one(ctx, s.db, (*Bot).columns, selectBots+`WHERE u.name_key = $1 AND b.name_key = $2`,
		nameKey(owner), nameKey(name))
}

// BotByID returns a bot by the id that no change of name affects.
func (s *Records) BotByID(ctx context.Context, id string) (Bot, error) {
	return one(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.id = $1`, id)
}

// Bots lists a user's bots, oldest first.
func (s *Records) Bots(ctx context.Context, ownerID string) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.owner_id = $1 ORDER BY b.id`, ownerID)
}

// Version returns a version by its id.
func (s *Records) Version(ctx context.Context, id string) (Version, error) {
	return one(ctx, s.db, (*Version).columns, selectVersions+`WHERE v.id = $1`, id)
}

// BotsOf lists a user's bots, oldest first.
func (s *Records) BotsOf(ctx context.Context, ownerID string, page Page) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.owner_id = $1 AND b.id > $2 ORDER BY b.id LIMIT $3`,
		ownerID, page.after(), page.Limit)
}

// ListedBots lists the public bots that can fight and whose ids contain a text, newest first.
func (s *Records) ListedBots(ctx context.Context, containing string, page Page) ([]Bot, error) {
	return list(ctx, s.db, (*Bot).columns, selectBots+`WHERE b.listed AND NOT b.retired AND NOT u.banned
		AND b.active_version > 0
		AND u.name_key || '/' || b.name_key LIKE $1 ESCAPE '!' AND b.id < $2 ORDER BY b.id DESC LIMIT $3`,
		likeName(containing), page.before(), page.Limit)
}

// Versions lists a bot's versions, newest first.
func (s *Records) Versions(ctx context.Context, botID string, page Page) ([]Version, error) {
	return list(ctx, s.db, (*Version).columns, selectVersions+`WHERE bot_id = $1
		AND number < CASE WHEN $2 = '' THEN CAST($4 AS BIGINT)
			ELSE (SELECT number FROM versions WHERE id = $2 AND bot_id = $1) END
		ORDER BY number DESC LIMIT $3`,
		botID, page.after(), page.Limit, int64(math.MaxInt64))
}

// VersionNumbered returns one of a bot's versions.
func (s *Records) VersionNumbered(ctx context.Context, botID string, number int) (Version, error) {
	return one(ctx, s.db, (*Version).columns, selectVersions+`WHERE bot_id = $1 AND number = $2`, botID, number)
}
