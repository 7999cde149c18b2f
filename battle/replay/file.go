// Package replay writes and plays a battle's file. A replay holds the recipe, each tick's orders
// and checksums, so the engine alone turns it back into frames, without anyone's code.
//
// docs/replays.md describes the format.
package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/gunheat/gunheat/battle/wire"
)

// Extension ends a replay file's name.
const Extension = ".gunheat"

const (
	magic         = "\x89GUNHEAT\r\n"
	formatVersion = 1
	// The magic is followed by the version, and by the length and CRC-32 of the sections.
	versionAt   = len(magic)
	lengthAt    = versionAt + 2
	crcAt       = lengthAt + 8
	headerBytes = crcAt + 4
)

// The kinds of section. A reader skips any that it does not know.
const (
	summarySection = 'S'
	ticksSection   = 'T'
	privateSection = 'P'
	faultsSection  = 'F'
	fuelSection    = 'U'
	profileSection = 'R'
	paramsSection  = 'N'
)

// Limits on a section's unpacked size.
const (
	// A run of records is closed once it reaches blockBytes, so that a long battle is never unpacked whole.
	blockBytes      = 64 << 10
	maxRecordBytes  = 256 << 10
	maxBlockBytes   = blockBytes + maxRecordBytes
	maxSummaryBytes = 16 << 20
)

var (
	errForeign = errors.New("this is not a gunheat replay")
	errCut     = errors.New("the replay is cut short")
	errDamaged = errors.New("the replay is damaged")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

// section is one packed part of a file. Only private ones have a seat.
type section struct {
	kind, seat byte
	packed     []byte
}

func (s section) isPrivate() bool { return s.kind != summarySection && s.kind != ticksSection }

// The options are constants, so making these cannot fail. Both are safe for concurrent use.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(
			nil,
			zstd.WithWindowSize(2*blockBytes),
			zstd.WithEncoderCRC(false),
			zstd.WithLowerEncoderMem(true),
		)
		return e
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxSummaryBytes))
		return d
	})
)

func pack(kind byte, seat int, content []byte) section {
	return section{kind, byte(seat), bytes.Clone(packer().EncodeAll(content, nil))}
}

func (s section) unpack(limit int) ([]byte, error) {
	content, err := unpacker().DecodeAll(s.packed, nil)
	if err != nil || len(content) > limit {
		return nil, damaged("a section cannot be unpacked")
	}
	return content, nil
}

func join(sections []section) []byte {
	size := headerBytes
	for _, s := range sections {
		size += 2 + binary.MaxVarintLen32 + len(s.packed)
	}
	file := make([]byte, headerBytes, size)
	for _, s := range sections {
		file = wire.AppendBytes(append(file, s.kind, s.seat), s.packed)
	}
	copy(file, magic)
	binary.LittleEndian.PutUint16(file[versionAt:], formatVersion)
	binary.LittleEndian.PutUint64(file[lengthAt:], uint64(len(file)-headerBytes))
	binary.LittleEndian.PutUint32(file[crcAt:], crc32.ChecksumIEEE(file[headerBytes:]))
	return file
}

// checkHeader looks at the start of a file, and returns how many bytes should follow its header.
func checkHeader(file []byte) (uint64, error) {
	shared := min(len(file), len(magic))
	switch {
	case len(file) == 0:
		return 0, fmt.Errorf("%w: it is empty", errForeign)
	case string(file[:shared]) != magic[:shared]:
		return 0, errForeign
	case len(file) < headerBytes:
		return 0, errCut
	}
	if version := binary.LittleEndian.Uint16(file[versionAt:]); version != formatVersion {
		return 0, needsOtherRelease("format", int(version), formatVersion)
	}
	return binary.LittleEndian.Uint64(file[lengthAt:]), nil
}

func needsOtherRelease(what string, found, known int) error {
	if found < known {
		return damaged("there is no %s version %d", what, found)
	}
	return fmt.Errorf(
		"the replay needs a newer gunheat: it has %s version %d, and this one knows version %d",
		what,
		found,
		known,
	)
}

func split(file []byte) ([]section, error) {
	length, err := checkHeader(file)
	if err != nil {
		return nil, err
	}
	body := file[headerBytes:]
	if uint64(len(body)) < length {
		return nil, fmt.Errorf("%w: its last %d bytes are missing", errCut, length-uint64(len(body)))
	}
	if uint64(len(body)) > length || crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(file[crcAt:]) {
		return nil, damaged("its checksum is wrong")
	}
	var sections []section
	for in := (wire.Cursor{Rest: body}); len(in.Rest) > 0; {
		s := section{in.Byte(), in.Byte(), in.Bytes()}
		if in.Overrun || len(s.packed) == 0 {
			return nil, damaged("a section is incomplete")
		}
		sections = append(sections, s)
	}
	return sections, nil
}
