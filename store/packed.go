package store

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"sync"
)

// packedMark begins each column of packed JSON, and cannot begin plain JSON. Stored rows can be read only with the
// same packingWords, so a change to those needs a new mark.
const packedMark = "z1:"

// packingWords is the compressor's dictionary: the text that most recipes and results have in common. It is
// frozen, so a new setting or default needs no change here.
const packingWords = `{"seed":,"rounds":10,"width":800,"height":600,"gunCoolingRate":0.1,"inactivityTicks":450,` +
	`"fuelPerTick":2000000,"seats":[{"name":"","team":1},{"name":""}]},"hash":"","ticks":,` +
	`"rounds":[{"decidedAt":,"winners":[0]},{"decidedAt":,"winners":[1]}],"bots":[{"name":"",` +
	`"rank":1,"firsts":,"seconds":,"thirds":0,"shots":,"hits":,"skippedTicks":0,"faults":[],` +
	`"score":{"total":,"survival":,"lastSurvivor":,"bulletDamage":,"bulletBonus":,` +
	`"ramDamage":0,"ramBonus":0}}],"versions":{"rules":1,"abi":1,"fuel":1}}`

// packers are pooled, because a compressor takes most of a megabyte to set up.
var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriterDict(nil, flate.BestCompression, []byte(packingWords)) // Only a bad level fails.
	return packer
}}

// unpackers are pooled, because a decompressor takes 40 kB and each spectator who joins reads a battle.
var unpackers = sync.Pool{New: func() any { return flate.NewReader(strings.NewReader("")) }}

// toPackedJSON is toJSON with compression. It is for the columns that every battle has, which decide the size of a
// database.
func toPackedJSON(value any) (string, error) {
	var packed bytes.Buffer
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	err := json.NewEncoder(packer).Encode(value)
	if err == nil {
		err = packer.Close()
	}
	return packedMark + base64.RawStdEncoding.EncodeToString(packed.Bytes()), err
}

// decodeJSON reads what either toJSON or toPackedJSON wrote.
func decodeJSON(text string, into any) error {
	packed, isPacked := strings.CutPrefix(text, packedMark)
	if !isPacked {
		return json.Unmarshal([]byte(text), into)
	}
	deflated, err := base64.RawStdEncoding.DecodeString(packed)
	if err != nil {
		return err
	}
	unpacker := unpackers.Get().(io.Reader)
	defer unpackers.Put(unpacker)
	if err := unpacker.(flate.Resetter).Reset(bytes.NewReader(deflated), []byte(packingWords)); err != nil {
		return err
	}
	return json.NewDecoder(unpacker).Decode(into)
}
