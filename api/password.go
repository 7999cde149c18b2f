package api

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/fair"
)

// hashCost is stored with each hash, so that it can rise without locking anyone out.
type hashCost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

const costFormat = "m=%d,t=%d,p=%d"

var (
	// currentCost is the minimum that OWASP recommends for argon2id.
	currentCost = hashCost{memoryKiB: 19 << 10, passes: 2, lanes: 1}
	// hashing bounds the memory and the cores that sign-ins can take.
	hashing = fair.New(fair.Shares{Total: 2, PerAddress: 2, PerUser: 2})
)

// derive hashes a password. It normalises the password first, since keyboards differ in how they encode an accent.
func (c hashCost) derive(ctx context.Context, password, salt string) (string, error) {
	turn, err := hashing.Take(ctx, 1)
	if err != nil {
		return "", err
	}
	defer turn.Release()
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), []byte(salt), c.passes, c.memoryKiB, c.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(
		"$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version,
		c.memoryKiB,
		c.passes,
		c.lanes,
		encode([]byte(salt)),
		encode(key),
	), nil
}

// hashPassword returns a hash in the PHC string format.
func hashPassword(ctx context.Context, password string) (string, error) {
	return currentCost.derive(ctx, password, rand.Text())
}

// passwordMatches checks a password against a hash. If there is no hash it still takes as long, so that timing
// does not reveal which names exist.
func passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		_, err := hashPassword(ctx, password)
		return false, err
	}
	var cost hashCost
	salt, err := base64.RawStdEncoding.DecodeString(parts[4])
	if err == nil {
		_, err = fmt.Sscanf(parts[3], costFormat, &cost.memoryKiB, &cost.passes, &cost.lanes)
	}
	if err != nil {
		return false, fmt.Errorf("read a password's hash: %w", err)
	}
	again, err := cost.derive(ctx, password, string(salt))
	return subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
