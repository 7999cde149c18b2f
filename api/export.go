package api

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store"
)

// exportBytes is the memory that writing a zip takes: one upload or one fetch of rows, and the zip's directory.
const exportBytes = 32 << 20

// exporter writes one user's data as a zip, a page of rows at a time.
type exporter struct {
	store *store.Records
	user  store.User
	zip   *zip.Writer
}

func (a *API) export(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	if err := a.Gate.Rates.Exports.Take(caller(ctx)); err != nil {
		return nil, err
	}
	if err := a.reserve(ctx, exportBytes); err != nil {
		return nil, err
	}
	return a.streamZip("gunheat-"+caller(ctx).Name+".zip", func(archive *zip.Writer) error {
		e := exporter{a.Store, caller(ctx).User, archive}
		leagues := leagueExporter{e, a}
		parts := []func(context.Context) error{
			e.account, e.bots, e.battles, e.messages, e.sentMessages, e.lessons, e.rooms,
			leagues.ladderEntries, leagues.comparisons, leagues.tournaments,
		}
		for _, part := range parts {
			if err := part(ctx); err != nil {
				return err
			}
		}
		return nil
	}), nil
}

func (e exporter) create(name string) (io.Writer, error) {
	return e.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
}

// lines writes a file with one JSON value on each line.
func (e exporter) lines(name string, write func(*json.Encoder) error) error {
	file, err := e.create(name)
	if err != nil {
		return err
	}
	return write(json.NewEncoder(file))
}

// eachRow visits every row of a list, fetching a page at a time. visit returns the row's id, from which the next
// page begins.
func eachRow[T any](fetch func(store.Page) ([]T, error), visit func(T) (string, error)) error {
	for page := (store.Page{Limit: rowsAtOnce}); ; {
		rows, err := fetch(page)
		for _, row := range rows {
			page.After, err = visit(row)
			if err != nil {
				return err
			}
		}
		if err != nil || len(rows) == 0 {
			return err
		}
	}
}

func (e exporter) account(ctx context.Context) error {
	_, member := describeMember(e.user)
	if err := e.jsonFile("account.json", member); err != nil {
		return err
	}
	return e.lines("tokens.jsonl", func(out *json.Encoder) error {
		return eachRow(func(p store.Page) ([]store.Token, error) { return e.store.Tokens(ctx, e.user.ID, p) },
			func(t store.Token) (string, error) { return t.ID, out.Encode(t) })
	})
}

func (e exporter) bots(ctx context.Context) error {
	return eachRow(
		func(p store.Page) ([]store.Bot, error) { return e.store.BotsOf(ctx, e.user.ID, p) },
		func(b store.Bot) (string, error) {
			folder := "bots/" + b.Name
			if err := e.jsonFile(folder+"/bot.json", describeBot(b)); err != nil {
				return "", err
			}
			if err := e.botHistory(ctx, folder, b); err != nil {
				return "", err
			}
			return b.ID, eachRow(func(p store.Page) ([]store.Version, error) { return e.store.Versions(ctx, b.ID, p) },
				func(v store.Version) (string, error) { return v.ID, e.version(ctx, folder, v) })
		},
	)
}

// botHistory writes how each version's build went, and the battles that anyone has started with the bot.
func (e exporter) botHistory(ctx context.Context, folder string, bot store.Bot) error {
	err := e.lines(folder+"/versions.jsonl", func(out *json.Encoder) error {
		return eachRow(func(p store.Page) ([]store.Version, error) { return e.store.Versions(ctx, bot.ID, p) },
			func(v store.Version) (string, error) { return v.ID, out.Encode(describeVersion(v)) })
	})
	if err != nil {
		return err
	}
	return e.lines(folder+"/battles.jsonl", func(out *json.Encoder) error {
		return eachRow(
			func(p store.Page) ([]store.Battle, error) { return e.store.BattlesWith(ctx, bot.ID, e.user.ID, p) },
			func(b store.Battle) (string, error) { return b.ID, out.Encode(describeBattle(ctx, b)) },
		)
	})
}

func versionPath(folder string, v store.Version) string {
	fileName, _ := source.SplitRobot(v.FileName)
	return fmt.Sprintf("%s/%d/%s", folder, v.Number, plainFileName(fileName))
}

func (e exporter) version(ctx context.Context, folder string, v store.Version) error {
	content, err := e.store.Blob(ctx, v.SourceHash)
	if err != nil {
		return err
	}
	file, err := e.create(versionPath(folder, v))
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

func (e exporter) battles(ctx context.Context) error {
	return e.lines("battles.jsonl", func(out *json.Encoder) error {
		return eachRow(func(p store.Page) ([]store.Battle, error) { return e.store.BattlesOf(ctx, e.user.ID, p) },
			func(b store.Battle) (string, error) { return b.ID, out.Encode(describeBattle(ctx, b)) })
	})
}

func (e exporter) rooms(ctx context.Context) error {
	rooms, roomsErr := e.store.RoomsOf(ctx, e.user.ID)
	lines, linesErr := e.store.LinesOf(ctx, e.user.ID)
	if err := errors.Join(roomsErr, linesErr); err != nil {
		return err
	}
	data := struct {
		RoomList
		Lines []room.Line `json:"lines"`
	}{listRooms(ctx, rooms).Body, []room.Line{}}
	for _, line := range lines {
		data.Lines = append(data.Lines, line.Line)
	}
	return e.jsonFile("rooms.json", data)
}

func (e exporter) messages(ctx context.Context) error {
	return e.lines("messages.jsonl", func(out *json.Encoder) error {
		var after int64
		return eachRow(
			func(p store.Page) ([]store.Message, error) { return e.store.Messages(ctx, e.user.ID, after, p.Limit) },
			func(m store.Message) (string, error) {
				after = m.Seq
				return "", out.Encode(m)
			},
		)
	})
}

// sentMessages writes what the user has told their bots.
func (e exporter) sentMessages(ctx context.Context) error {
	return e.lines("sent-messages.jsonl", func(out *json.Encoder) error {
		var last store.SentInput
		// They are small, and each fetch looks through all the user's seats.
		const atOnce = 1000
		fetch := func(store.Page) ([]store.SentInput, error) { return e.store.InputsOf(ctx, e.user.ID, last, atOnce) }
		return eachRow(fetch, func(input store.SentInput) (string, error) {
			last = input
			line := map[string]any{"battle": input.BattleID, "seat": input.Seat, "frame": input.Frame}
			if input.JSON {
				line["data"] = json.RawMessage(input.Content)
			} else {
				line["text"] = string(input.Content)
			}
			return "", out.Encode(line)
		})
	})
}

func (e exporter) lessons(ctx context.Context) error {
	passed, err := e.store.PassedLessons(ctx, e.user.ID)
	if err != nil {
		return err
	}
	return e.jsonFile("lessons.json", Progress{Passed: passed})
}

// jsonFile writes a file that holds one JSON value.
func (e exporter) jsonFile(name string, value any) error {
	return e.lines(name, func(out *json.Encoder) error { return out.Encode(value) })
}
