package store

import (
	"context"
	"strings"
)

// lockColumns names, for each table that is locked, a column that is cheap to set to itself.
var lockColumns = map[string]string{
	"battle_reviews": "attempts",
	"battles":        "pace",
	"bots":           "name",
	"chores":         "stage",
	"comparisons":    "state",
	"ladder_state":   "season",
	"policy":         "guests",
	"rooms":          "listed",
	"seats":          "reported",
	"tournaments":    "state",
	"users":          "mailbox_seq",
	"versions":       "state",
}

// lockStatement returns an UPDATE that changes nothing. It stands in for SELECT … FOR UPDATE, which
// SQLite does not have. The table may have an alias, as in "users AS u".
func lockStatement(table, condition string) string {
	name, _, _ := strings.Cut(table, " ")
	column := lockColumns[name]
	return `UPDATE ` + table + ` SET ` + column + ` = ` + column + ` WHERE ` + condition
}

// lockRow locks whatever matches a condition until the transaction ends, and reports whether anything did.
func lockRow(ctx context.Context, tx *transaction, table, condition string, args ...any) (found bool, err error) {
	return change(ctx, tx, lockStatement(table, condition), args...)
}

// lockAndRead locks a row and reads the selected columns, in one statement. It fails with ErrNotFound if
// no row matches.
func lockAndRead[T any](
	ctx context.Context, tx *transaction, columns func(*T) []any, selected, table, condition string, args ...any,
) (T, error) {
	return one(ctx, tx, columns, lockStatement(table, condition)+` RETURNING `+selected, args...)
}
