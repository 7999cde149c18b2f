package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/gunheat/gunheat/bus/job"
)

// ErrBadBlob refuses a blob that is too large, or whose pieces do not add up to its hash.
var ErrBadBlob = errors.New("bad blob")

// PutPiece stores one piece of a blob. Pieces may come through different gateways, and more than
// once. The blob can be read once its last piece has come and its hash has proved right.
func (s *Store) PutPiece(ctx context.Context, p job.Piece) error {
	if p.Index < 0 || p.Index >= job.MaxBlobBytes/job.PieceBytes || len(p.Content) > job.PieceBytes {
		return fmt.Errorf("%w: it is over %d MiB", ErrBadBlob, job.MaxBlobBytes>>20)
	}
	return s.transact(ctx, func(tx *transaction) error { return putPiece(ctx, tx, p) })
}

func putPiece(ctx context.Context, tx *transaction, p job.Piece) error {
	// Renewing put_at keeps the sweep away until a row refers to the blob.
	pieces, err := one(ctx, tx, scalar[int], `INSERT INTO blobs (hash, pieces, put_at) VALUES ($1, 0, $2)
		ON CONFLICT (hash) DO UPDATE SET put_at = $2 RETURNING pieces`, p.Hash, tx.now())
	if err != nil || pieces > 0 {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO blob_pieces (hash, piece, content) VALUES ($1, $2, $3)
		ON CONFLICT (hash, piece) DO UPDATE SET content = $3`, p.Hash, p.Index, append([]byte{}, p.Content...))
	if err != nil || !p.Last {
		return err
	}
	earlier, err := list(ctx, tx, scalar[[]byte], `SELECT content FROM blob_pieces WHERE hash = $1 AND piece < $2
		ORDER BY piece`, p.Hash, p.Index)
	if err != nil {
		return err
	}
	if len(earlier) != p.Index || job.Hash(bytes.Join(append(earlier, p.Content), nil)) != p.Hash {
		return fmt.Errorf("%w: its pieces do not have the hash %s", ErrBadBlob, p.Hash)
	}
	_, err = tx.ExecContext(ctx, `UPDATE blobs SET pieces = $2 WHERE hash = $1`, p.Hash, p.Index+1)
	return err
}

// Piece returns one piece of a whole blob.
func (s *Store) Piece(ctx context.Context, hash string, index int) (job.Piece, error) {
	return one(ctx, s.db, func(p *job.Piece) []any { return []any{&p.Hash, &p.Index, &p.Content, &p.Last} },
		`SELECT p.hash, p.piece, p.content, p.piece + 1 = b.pieces FROM blobs b JOIN blob_pieces p ON p.hash = b.hash
		WHERE b.hash = $1 AND p.piece = $2 AND p.piece < b.pieces`, hash, index)
}

// Blob returns a whole blob.
func (s *Records) Blob(ctx context.Context, hash string) ([]byte, error) {
	return readBlob(ctx, s.db, hash)
}

// BlobSize returns how many bytes a blob has, without reading them.
func (s *Records) BlobSize(ctx context.Context, hash string) (int64, error) {
	return blobSize(ctx, s.db, hash)
}

const piecesOfBlob = ` FROM blobs b JOIN blob_pieces p ON p.hash = b.hash WHERE b.hash = $1 AND p.piece < b.pieces `

func blobSize(ctx context.Context, q querier, hash string) (int64, error) {
	return one(ctx, q, scalar[int64], `SELECT SUM(LENGTH(p.content))`+piecesOfBlob+`GROUP BY b.hash`, hash)
}

// readBlob asks for the size first, so that it needs memory for only one copy.
func readBlob(ctx context.Context, q querier, hash string) ([]byte, error) {
	size, err := blobSize(ctx, q, hash)
	if err != nil {
		return nil, err
	}
	content := make([]byte, 0, size)
	keep := func(piece []byte) bool {
		content = append(content, piece...)
		return true
	}
	err = scan(ctx, q, scalar[[]byte], keep, `SELECT p.content`+piecesOfBlob+`ORDER BY p.piece`, hash)
	if err == nil && int64(len(content)) != size {
		return nil, ErrNotFound // It was deleted between the two reads.
	}
	return content, err
}

// putBlob stores a whole blob, and returns its hash.
func putBlob(ctx context.Context, tx *transaction, content []byte) (hash string, err error) {
	pieces := job.Pieces(content)
	for _, piece := range pieces {
		if err := putPiece(ctx, tx, piece); err != nil {
			return "", err
		}
	}
	return pieces[0].Hash, nil
}
