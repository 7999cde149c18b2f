package access

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

// networkKey is never stored, so nobody who reads the database can find a label's address by trying them all.
var networkKey = []byte(rand.Text())

// networkOf returns a label that is the same for all of this gateway's callers at one address.
func networkOf(address string) string {
	hash := hmac.New(sha256.New, networkKey)
	hash.Write([]byte(address))
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
