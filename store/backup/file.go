package backup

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

// A backup is lines of JSON in one Zstandard frame, whose checksum covers them all. The first line is a header.
// Then each table has a line that describes it, and an array for each row. The last line is a footer.
const (
	formatName    = "gunheat backup"
	formatVersion = 1
	// compressionWindow and maxLineBytes bound the memory that reading any file takes.
	compressionWindow = 8 << 20
	maxLineBytes      = 128 << 20
)

var (
	errNotBackup = errors.New("this is not a file that gunheat backup wrote")
	errCut       = errors.New("the backup is cut short: copy it again, or use another")
	errDamaged   = errors.New("the backup is damaged")
)

type header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Schema  int64     `json:"schema"`
	TakenAt time.Time `json:"takenAt"`
}

type footer struct {
	Rows int64 `json:"rows"`
}

// cell is one column's value on its way between a database and JSON.
type cell interface {
	sql.Scanner
	json.Marshaler
	json.Unmarshaler
	argument() any
}

func (t table) newRow() (row []cell) {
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
	// The drivers would store a nil slice as NULL.
	content, isBytes := any(n.V).([]byte)
	if isBytes && content == nil {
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
	f.Valid = string(text) != "null"
	if f.Valid {
		f.V, err = strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	}
	return err
}

func writeLine(w io.Writer, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if len(line) >= maxLineBytes {
		return fmt.Errorf("a row is over a backup's limit of %d MiB", maxLineBytes>>20)
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// reader is always one line ahead, so that it can tell where a table's rows end.
type reader struct {
	header  header
	decoder *zstd.Decoder
	lines   *bufio.Scanner
	ended   bool
}

// openReader reads the header. Close the decoder afterwards.
func openReader(file io.Reader) (*reader, error) {
	buffered := bufio.NewReader(file)
	start, err := buffered.Peek(16)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(start, []byte("SQLite format 3")):
		return nil, fmt.Errorf(
			"%w, but a SQLite database: make a backup of it first, with --database-url sqlite:FILE",
			errNotBackup,
		)
	case !bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")):
		return nil, errNotBackup
	}
	decoder, err := zstd.NewReader(
		buffered,
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxWindow(compressionWindow),
	)
	if err != nil {
		return nil, err
	}
	r := &reader{decoder: decoder, lines: bufio.NewScanner(decoder)}
	r.lines.Buffer(nil, maxLineBytes)
	r.advance()
	if r.read(&r.header) != nil || r.header.Format != formatName {
		err = cmp.Or(r.damage(), errNotBackup)
	} else if r.header.Version > formatVersion {
		err = fmt.Errorf(
			"a newer gunheat wrote this backup, in format %d, and this one reads only %d: upgrade gunheat",
			r.header.Version,
			formatVersion,
		)
	}
	if err != nil {
		decoder.Close()
		return nil, err
	}
	return r, nil
}

// Recognise reports whether a file begins as a backup that this release can read.
func Recognise(file io.Reader) bool {
	r, err := openReader(file)
	if err == nil {
		r.decoder.Close()
	}
	return err == nil
}

func (r *reader) advance() { r.ended = !r.lines.Scan() }

func (r *reader) atRow() bool { return !r.ended && bytes.HasPrefix(r.lines.Bytes(), []byte("[")) }

func (r *reader) read(into any) error {
	if r.ended {
		return errCut
	}
	if err := json.Unmarshal(r.lines.Bytes(), into); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	r.advance()
	return nil
}

// readRow returns the next row as a statement's arguments, or nil after the table's last.
func (r *reader) readRow(row []cell) ([]any, error) {
	if !r.atRow() {
		return nil, nil
	}
	var values []json.RawMessage
	if err := r.read(&values); err != nil {
		return nil, err
	}
	if len(values) != len(row) {
		return nil, fmt.Errorf("%w: a row has %d values, and not %d", errDamaged, len(values), len(row))
	}
	arguments := make([]any, len(row))
	for i, value := range values {
		if err := row[i].UnmarshalJSON(value); err != nil {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
		arguments[i] = row[i].argument()
	}
	return arguments, nil
}

// damage reads to the end, where the checksum is, and reports whether the file is cut short or damaged. Callers
// prefer this error to any other, since damage explains whatever else went wrong.
func (r *reader) damage() error {
	err := r.lines.Err()
	if err == nil {
		_, err = io.Copy(io.Discard, r.decoder)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errCut
	}
	return fmt.Errorf("%w: %w", errDamaged, err)
}
