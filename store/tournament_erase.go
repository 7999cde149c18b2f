package store

import "context"

// neededByTournament is an SQL condition on "users u". It holds for whoever shares a tournament with
// somebody else, since it may be graded long after its end, and for the organiser of one that has not started.
const neededByTournament = `(EXISTS (SELECT 1 FROM tournament_entrants e JOIN tournaments t ON t.id = e.tournament_id
		WHERE e.user_id = u.id AND t.owner_id <> u.id)
	OR EXISTS (SELECT 1 FROM tournaments t JOIN tournament_entrants e ON e.tournament_id = t.id
		WHERE t.owner_id = u.id AND e.user_id <> u.id)
	OR EXISTS (SELECT 1 FROM tournaments t WHERE t.owner_id = u.id AND t.state = 'open'))`

// eraseFromEvents stops a leaving user's comparisons, and takes their name out of tournaments. A
// tournament that other people have joined stays, with its battles. So this must run before the
// user's own battles are deleted.
func eraseFromEvents(ctx context.Context, tx *transaction, userID string) error {
	// A tournament goes with the last person who has a part in it.
	abandoned, err := list(ctx, tx, scalar[string], `SELECT t.id FROM tournaments t JOIN users u ON u.id = t.owner_id
		WHERE t.id IN (SELECT id FROM tournaments WHERE owner_id = $1
			UNION SELECT tournament_id FROM tournament_entrants WHERE user_id = $1)
		AND (u.id = $1 OR u.deleted)
		AND NOT EXISTS (SELECT 1 FROM tournament_entrants WHERE tournament_id = t.id AND user_id <> $1)`, userID)
	if err != nil {
		return err
	}
	for _, id := range abandoned {
		if err := deleteTournament(ctx, tx, id); err != nil {
			return err
		}
	}
	const theirEntries = `(user_id = $1 OR user_id IS NULL AND bot_id IN (SELECT id FROM bots WHERE owner_id = $1))`
	statements := []string{
		stopComparisonsOf,
		`DELETE FROM tournament_invitations WHERE user_id = $1`,
		`DELETE FROM tournament_entrants WHERE draw < 0 AND ` + theirEntries,
		`UPDATE tournament_entrants SET user_id = NULL, withdrawn = TRUE, name = 'deleted', name_key = '/' || id
			WHERE ` + theirEntries,
	}
	if err := execEach(ctx, tx, statements, userID); err != nil {
		return err
	}
	return leaveTournamentsBehind(ctx, tx, userID)
}

// leaveTournamentsBehind gives a leaving organiser's tournaments to a placeholder user, who has no name and cannot
// sign in. The placeholder keeps them until an admin hands them over.
func leaveTournamentsBehind(ctx context.Context, tx *transaction, userID string) error {
	standIn := newID()
	added, err := change(ctx, tx, `INSERT INTO users (id, name, name_key, guest, deleted, created_at)
		SELECT $2, $3, $4, FALSE, TRUE, CAST($5 AS BIGINT) WHERE EXISTS
		(SELECT 1 FROM tournaments WHERE owner_id = $1)`,
		userID, standIn, deletedPrefix+"user", "/"+standIn, tx.now())
	if err != nil || !added {
		return err
	}
	return changeOrganiser(ctx, tx, "owner_id", userID, standIn)
}

// changeOrganiser gives a user the tournaments whose column has a value, with their matches' battles.
func changeOrganiser(ctx context.Context, tx *transaction, column, value, userID string) error {
	// This takes the tournaments' locks, so no match is scheduled for the old organiser afterwards.
	ids, err := list(ctx, tx, scalar[string],
		`UPDATE tournaments SET owner_id = $2 WHERE `+column+` = $1 RETURNING id`, value, userID)
	if err != nil {
		return err
	}
	for _, id := range ids {
		_, err := tx.ExecContext(ctx, `UPDATE battles SET owner_id = $2
			WHERE id IN (SELECT battle_id FROM tournament_matches WHERE tournament_id = $1)`, id, userID)
		if err != nil {
			return err
		}
	}
	return nil
}

// moveTournaments gives an account the tournaments that a guest organises, and the guest's entries.
//
// A person has one entry in a tournament. Where both have joined before the draw, the account's stays,
// unless only the guest's can fight. After the draw both have results, so the guest's stays too, as nobody's.
func moveTournaments(ctx context.Context, tx *transaction, from, to string) error {
	if err := dropAbsentEntries(ctx, tx, from, to); err != nil {
		return err
	}
	const bothJoined = ` AND tournament_id IN (SELECT tournament_id FROM tournament_entrants WHERE user_id = $1
		INTERSECT SELECT tournament_id FROM tournament_entrants WHERE user_id = $2)`
	statements := []string{
		`DELETE FROM tournament_entrants WHERE user_id = $1 AND draw < 0` + bothJoined,
		`UPDATE tournament_entrants SET user_id = NULL WHERE user_id = $1` + bothJoined,
		`UPDATE tournament_entrants SET user_id = $2 WHERE user_id = $1`,
		`UPDATE tournament_invitations SET user_id = $2 WHERE user_id = $1 AND tournament_id NOT IN
			(SELECT tournament_id FROM tournament_invitations WHERE user_id = $2)`,
	}
	if err := execEach(ctx, tx, statements, from, to); err != nil {
		return err
	}
	return changeOrganiser(ctx, tx, "owner_id", from, to)
}

// dropAbsentEntries deletes the account's entries that are not yet drawn and would forfeit, in the tournaments
// where the guest's would play. An entry that was withdrawn stays, since nobody may join again after that.
func dropAbsentEntries(ctx context.Context, tx *transaction, guestID, accountID string) error {
	shared, err := list(ctx, tx, (*Tournament).columns, selectTournaments+`WHERE t.id IN
		(SELECT tournament_id FROM tournament_entrants WHERE user_id = $1
		INTERSECT SELECT tournament_id FROM tournament_entrants WHERE user_id = $2)`, guestID, accountID)
	if err != nil {
		return err
	}
	for _, t := range shared {
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		byUser := map[string]Entrant{}
		for _, e := range entrants {
			byUser[e.UserID] = e
		}
		account := byUser[accountID]
		if account.Draw >= 0 || account.Withdrawn || account.Absence == "" || byUser[guestID].Absence != "" {
			continue
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM tournament_entrants WHERE id = $1`, account.ID); err != nil {
			return err
		}
	}
	return nil
}
