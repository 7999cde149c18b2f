package store

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/storable"
)

// UploadOption changes how AddVersion treats an upload.
type UploadOption func(*uploadTerms)

type uploadTerms struct {
	practice bool
	after    *int
	credit   *Credit
	about    string
}

// AsPractice stores and builds a version without making it the owner's choice.
func AsPractice() UploadOption {
	return func(terms *uploadTerms) { terms.practice = true }
}

// OnlyAfter refuses an upload unless the bot's newest version has this number. 0 asks for a new bot.
func OnlyAfter(number int) UploadOption {
	return func(terms *uploadTerms) { terms.after = &number }
}

// Described stores what a house bot's properties say of it.
func Described(credit Credit, about string) UploadOption {
	return func(terms *uploadTerms) {
		terms.credit = &credit
		terms.about = about
	}
}

// describe stores the credit and the description, if there are any.
func (terms uploadTerms) describe(ctx context.Context, tx *transaction, v Version) error {
	if terms.credit == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `UPDATE versions SET author = $2, author_version = $3 WHERE id = $1`,
		v.ID, terms.credit.Author, terms.credit.AuthorVersion)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE bots SET about = $2 WHERE id = $1`, v.BotID, terms.about)
	return err
}

// check returns a refusal if the bot is not as the uploader expects it to be.
func (terms uploadTerms) check(name string, newest int) error {
	switch {
	case terms.after == nil || *terms.after == newest:
		return nil
	case *terms.after == 0:
		return refuse("you already have a bot named %q", name)
	case newest == 0:
		return refuse("you have no bot named %q: it may have been renamed or deleted", name)
	}
	return refuse("the newest version of %q is %d, and this upload expected %d", name, newest, *terms.after)
}

// Holds reports whether the version was made from the same file as an upload.
func (v Version) Holds(upload source.Upload) bool {
	return v.FileName == storable.Text(upload.FileName) && v.SourceHash == job.Hash(upload.Content)
}

// AddVersion stores an upload as the newest version of a bot, and adds a job to build it. It creates the bot if
// necessary. Sending the newest version's file again adds no version, unless that version was chosen and failed to
// build. It refuses a name that cannot be used.
func (s *Store) AddVersion(
	ctx context.Context, ownerID, name string, upload source.Upload, options ...UploadOption,
) (v Version, newBot bool, err error) {
	name, err = names.Clean(name)
	if err != nil {
		return v, false, err
	}
	var terms uploadTerms
	for _, option := range options {
		option(&terms)
	}
	received := s.now()
	inspected := inspect(upload)
	err = s.transact(ctx, func(tx *transaction) error {
		bot, err := lockBot(ctx, tx, ownerID, name)
		if err != nil {
			return err
		}
		if err := terms.check(bot.Name, bot.Newest.Number); err != nil {
			return err
		}
		if bot.Name != name {
			return tooLike(bot.Name, name)
		}
		newBot = bot.Newest.Number == 0
		if newBot {
			if err := claimBotName(ctx, tx, ownerID, name); err != nil {
				return err
			}
		}
		v, err = storeUpload(ctx, tx, bot, inspected, received)
		if err != nil || terms.practice {
			return err
		}
		if err := terms.describe(ctx, tx, v); err != nil {
			return err
		}
		if ownerID == HouseUser {
			if err := keepJarPrivate(ctx, tx, v.SourceHash); err != nil {
				return err
			}
		}
		v.Practice = false
		return recordChoice(ctx, tx, bot.ID, v.ID, received)
	})
	return v, newBot, err
}

// inspectedUpload is an upload, with what takes time to find out of it. That must not happen inside a transaction.
type inspectedUpload struct {
	source.Upload
	language source.Language
	teamSize int
}

func inspect(upload source.Upload) inspectedUpload {
	return inspectedUpload{Upload: upload, language: source.Detect(upload), teamSize: teamSizeOf(upload)}
}

func tooLike(existing, name string) error {
	return refusal.Newf(refusal.Conflict,
		"you have a bot named %q, which is too like %q: use that name, or a different one", existing, name)
}

// lockBot makes or locks a bot's row, and returns its id, owner, name and the number of its newest version.
func lockBot(ctx context.Context, tx *transaction, ownerID, name string) (Bot, error) {
	bot, err := one(ctx, tx, func(b *Bot) []any { return []any{&b.ID, &b.OwnerID, &b.Name, &b.Newest.Number} },
		`INSERT INTO bots (id, owner_id, name, name_key, created_at, open_source) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (owner_id, name_key) DO UPDATE SET name = bots.name RETURNING id, owner_id, name, newest_version`,
		newID(), ownerID, name, nameKey(name), tx.now(), ownerID == SampleUser)
	if err == nil && bot.Newest.Number == 0 {
		err = checkNotDeleted(ctx, tx, ownerID)
	}
	return bot, err
}

// storeUpload returns the version of a locked bot that holds an upload: the newest, or else a new one.
func storeUpload(
	ctx context.Context, tx *transaction, bot Bot, upload inspectedUpload, received int64,
) (Version, error) {
	newest, err := one(ctx, tx, (*Version).columns,
		selectVersions+`WHERE bot_id = $1 AND number = $2`, bot.ID, bot.Newest.Number)
	if MissingAs(err, nil) != nil {
		return newest, err
	}
	same := newest.Holds(upload.Upload)
	switch {
	case same && newest.State != Failed:
		return newest, nil
	case same && newest.Practice:
		// The server may have been at fault, so the build is tried again. A failed version that was
		// chosen stays failed, because a tournament may have gone by that.
		newest.State = Building
		newest.Diagnostics = []source.Diagnostic{}
		_, err = tx.ExecContext(ctx, `UPDATE versions SET state = 'building', diagnostics = '[]',
			`+jobHeld+`, job_since = $2, attempts = 0, deaths = 0 WHERE id = $1`, newest.ID, received)
		return newest, err
	}
	return insertVersion(ctx, tx, bot, upload, received)
}

func insertVersion(
	ctx context.Context,
	tx *transaction,
	bot Bot,
	upload inspectedUpload,
	received int64,
) (Version, error) {
	sourceHash, err := putBlob(ctx, tx, upload.Content)
	if err != nil {
		return Version{}, err
	}
	v := Version{
		ID: newID(), BotID: bot.ID, Number: bot.Newest.Number + 1, State: Building, Practice: true,
		Language: upload.language, FileName: storable.Text(upload.FileName), SourceHash: sourceHash,
		Diagnostics: []source.Diagnostic{}, CreatedAt: time.UnixMilli(received).UTC(), TeamSize: upload.teamSize,
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO versions
		(id, bot_id, number, state, language, file_name, source_hash, created_at, owner_id, lane, job, job_since,
		team_size)
		VALUES ($1, $2, $3, 'building', $4, $5, $6, $7, $8, $9, $10, $7, $11)`,
		v.ID, bot.ID, v.Number, v.Language, v.FileName, v.SourceHash, received,
		bot.OwnerID, job.BuildLane(v.Language), firstStage(bot.OwnerID), v.TeamSize)
	if err != nil {
		return v, err
	}
	_, err = tx.ExecContext(ctx, `UPDATE bots SET newest_version = $2 WHERE id = $1`, bot.ID, v.Number)
	return v, err
}

// finishBuild records a build. The version becomes the active one only if no later choice has built.
func finishBuild(ctx context.Context, tx *transaction, id, ownerID string, outcome job.Outcome) error {
	built := outcome.Built
	if built == nil {
		fileName, err := one(ctx, tx, scalar[string], `SELECT file_name FROM versions WHERE id = $1`, id)
		if err != nil {
			return err
		}
		failure := source.Diagnostic{File: fileName, Severity: source.Error, Message: outcome.Failure}
		built = &job.Built{Diagnostics: []source.Diagnostic{failure}, Unavailable: true}
	}
	diagnostics, err := toJSON(append([]source.Diagnostic{}, built.Diagnostics...))
	if err != nil {
		return err
	}
	state := Ready
	if built.Module == "" {
		state = Failed
	}
	v, err := one(ctx, tx, func(v *Version) []any { return []any{&v.BotID, &v.Number} },
		`UPDATE versions SET state = $2, language = COALESCE(NULLIF($3, ''), language),
		module_hash = NULLIF($4, ''), memory = $5, diagnostics = $6, code_size = $8,
		server_failures = CASE WHEN $7 THEN server_failures + 1 ELSE 0 END
		WHERE id = $1 RETURNING bot_id, number`,
		id, state, built.Language, built.Module, built.Memory, diagnostics, built.Unavailable, built.CodeSize)
	if err != nil {
		return err
	}
	// Lock the bot, so that the next statement sees any choice that its owner was making at the same time.
	if _, err := lockRow(ctx, tx, "bots", `id = $1`, v.BotID); err != nil {
		return err
	}
	if err := activateChoice(ctx, tx, v.BotID); err != nil {
		return err
	}
	return post(ctx, tx, ownerID, Message{Type: "build", BotID: v.BotID, Version: v.Number, State: state})
}
