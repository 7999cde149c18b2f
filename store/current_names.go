package store

import (
	"context"
	"errors"
)

const (
	deletedBotName = "a deleted bot"
	// bannedName is shown in place of an entrant's name for as long as they are banned.
	bannedName = "banned"
)

const (
	botNameQuery = `SELECT u.name || '/' || b.name FROM bots b JOIN users u ON u.id = b.owner_id
		WHERE b.id = $1 AND NOT b.deleted`
	versionNameQuery = `SELECT u.name || '/' || b.name FROM versions v JOIN bots b ON b.id = v.bot_id
		JOIN users u ON u.id = b.owner_id WHERE v.id = $1 AND NOT b.deleted`
	entrantNameQuery = `SELECT CASE WHEN u.banned THEN '` + bannedName + `' ELSE e.name END
		FROM tournament_entrants e LEFT JOIN bots b ON b.id = e.bot_id
		LEFT JOIN users u ON u.id = COALESCE(e.user_id, b.owner_id) WHERE e.id = $1`
)

// currentNames turns stored ids into today's names, and asks the database once for each.
type currentNames struct {
	q     querier
	known map[string]string
}

func newCurrentNames(q querier) currentNames { return currentNames{q: q, known: map[string]string{}} }

// lookUp returns "" for something that has been deleted.
func (n currentNames) lookUp(ctx context.Context, query, id string) (string, error) {
	if name, ok := n.known[id]; ok {
		return name, nil
	}
	name, err := one(ctx, n.q, scalar[string], query, id)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return "", err
	}
	n.known[id] = name
	return name, nil
}

// fill gives a message the names of its bot, its rivals and its tournament.
func (n currentNames) fill(ctx context.Context, m *Message) (err error) {
	if m.BotID != "" {
		m.Bot, err = n.lookUp(ctx, botNameQuery, m.BotID)
		if err != nil {
			return err
		}
	}
	rivalQuery := botNameQuery
	if m.Tournament != "" {
		rivalQuery = entrantNameQuery
		m.Title, err = n.lookUp(ctx, `SELECT name FROM tournaments WHERE id = $1`, m.Tournament)
		if err != nil {
			return err
		}
	}
	for _, id := range m.RivalIDs {
		name, err := n.lookUp(ctx, rivalQuery, id)
		switch {
		case err != nil:
			return err
		case id == driverRival:
			name = "a driver"
		case name == "":
			name = deletedBotName
		}
		m.Rivals = append(m.Rivals, name)
	}
	return nil
}
