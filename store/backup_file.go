package store

import (
	"bufio"
	"bytes"
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/klauspost/compress/zstd"
)

// A backup is lines of JSON in one Zstandard frame, whose checksum covers them all: a
// backupHeader, then for each table a backupTable and an array for each row, then a backupEnd.
const (
	backupFormat  = "gunheat backup"
	backupVersion = 1
	// backupWindow and maxBackupLine bound the memory that reading any file takes.
	backupWindow  = 8 << 20
	maxBackupLine = 128 << 20
)

var (
	errNotBackup     = errors.New("this is not a file that gunheat backup wrote")
	errBackupCut     = errors.New("the backup is cut short: copy it again, or use another")
	errBackupDamaged = errors.New("the backup is damaged")
)

type backupHeader struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Schema  int64     `json:"schema"`
	TakenAt time.Time `json:"takenAt"`
}

type backupEnd struct {
	Rows int64 `json:"rows"`
}

// cell is one column's value on its way between a database and JSON.
type cell interface {
	sql.Scanner
	json.Marshaler
	json.Unmarshaler
	argument() any
}

func (t backupTable) newRow() (row []cell) {
	for _, column := range t.Columns {
		row = append(row, map[string]cell{
			"text": &nullable[string]{}, "integer": &nullable[int64]{}, "boolean": &nullable[bool]{},
			"bytes": &nullable[[]byte]{}, "float": &floatCell{},
		}[column.Type])
	}
	return row
}

type nullable[T any] struct{ sql.Null[T] }

func (n *nullable[T]) MarshalJSON() ([]byte, error) { return json.Marshal(n.argument()) }

func (n *nullable[T]) UnmarshalJSON(text []byte) error {
	n.Null = sql.Null[T]{Valid: string(text) != "null"}
	return json.Unmarshal(text, &n.V)
}

func (n *nullable[T]) argument() any {
	if !n.Valid {
		return nil
	}
	// Drivers mix up no bytes and NULL.
	if content, isBytes := any(n.V).([]byte); isBytes && content == nil {
		return []byte{}
	}
	return n.V
}

// floatCell is written as a string, since JSON has no infinity.
type floatCell struct{ nullable[float64] }

func (f *floatCell) MarshalJSON() ([]byte, error) {
	if !f.Valid {
		return json.Marshal(nil)
	}
	return json.Marshal(strconv.FormatFloat(f.V, 'g', -1, 64))
}

func (f *floatCell) UnmarshalJSON(text []byte) (err error) {
	if f.Valid = string(text) != "null"; f.Valid {
		f.V, err = strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	}
	return err
}

func writeBackupLine(w io.Writer, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if len(line) >= maxBackupLine {
		return fmt.Errorf("a row is over a backup's limit of %d MiB", maxBackupLine>>20)
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// backupReader is always one line ahead, so that it can tell where a table's rows end.
type backupReader struct {
	header  backupHeader
	decoder *zstd.Decoder
	lines   *bufio.Scanner
	ended   bool
}

// openBackup reads the header. Close the decoder afterwards.
func openBackup(file io.Reader) (*backupReader, error) {
	buffered := bufio.NewReader(file)
	switch start, err := buffered.Peek(16); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(start, []byte("SQLite format 3")):
		return nil, fmt.Errorf("%w, but a SQLite database: make a backup of it first, with --database-url sqlite:FILE", errNotBackup)
	case !bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")):
		return nil, errNotBackup
	}
	decoder, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(backupWindow))
	if err != nil {
		return nil, err
	}
	r := &backupReader{decoder: decoder, lines: bufio.NewScanner(decoder)}
	r.lines.Buffer(nil, maxBackupLine)
	r.advance()
	if r.read(&r.header) != nil || r.header.Format != backupFormat {
		err = cmp.Or(r.flaw(), errNotBackup)
	} else if r.header.Version > backupVersion {
		err = fmt.Errorf("a newer gunheat wrote this backup, in format %d, and this one reads only %d: upgrade gunheat", r.header.Version, backupVersion)
	}
	if err != nil {
		decoder.Close()
		return nil, err
	}
	return r, nil
}

// IsBackup reports whether a file begins as a backup that this release can read.
func IsBackup(file io.Reader) bool {
	r, err := openBackup(file)
	if err == nil {
		r.decoder.Close()
	}
	return err == nil
}

func (r *backupReader) advance() { r.ended = !r.lines.Scan() }

func (r *backupReader) atRow() bool { return !r.ended && bytes.HasPrefix(r.lines.Bytes(), []byte("[")) }

func (r *backupReader) read(into any) error {
	if r.ended {
		return errBackupCut
	}
	if err := json.Unmarshal(r.lines.Bytes(), into); err != nil {
		return fmt.Errorf("%w: %w", errBackupDamaged, err)
	}
	r.advance()
	return nil
}

// readRow returns the next row as a statement's arguments, or nil after the table's last.
func (r *backupReader) readRow(row []cell) ([]any, error) {
	if !r.atRow() {
		return nil, nil
	}
	var values []json.RawMessage
	if err := r.read(&values); err != nil {
		return nil, err
	}
	if len(values) != len(row) {
		return nil, fmt.Errorf("%w: a row has %d values, and not %d", errBackupDamaged, len(values), len(row))
	}
	arguments := make([]any, len(row))
	for i, value := range values {
		if err := row[i].UnmarshalJSON(value); err != nil {
			return nil, fmt.Errorf("%w: %w", errBackupDamaged, err)
		}
		arguments[i] = row[i].argument()
	}
	return arguments, nil
}

// flaw reads to the end, where the checksum is, and says whether the file is cut or damaged.
// That is the true cause of whatever else went wrong on the way.
func (r *backupReader) flaw() error {
	err := r.lines.Err()
	if err == nil {
		_, err = io.Copy(io.Discard, r.decoder)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errBackupCut
	}
	return fmt.Errorf("%w: %w", errBackupDamaged, err)
}
