package source

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Text gives a file as UTF-8 with plain line ends and no byte-order mark, however it was saved.
func Text(content []byte) []byte {
	if wide := wideEncoding(content); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(content); err == nil {
			content = decoded
		}
	}
	content = bytes.TrimLeft(repairUTF8(content), "\ufeff")
	// Old editors end a file with Ctrl-Z, or pad it.
	content = bytes.TrimRight(content, "\x1a\x00")
	// A second conversion to Windows line ends doubles the CR.
	for _, lineEnd := range []string{"\r\r\n", "\r\n", "\r"} {
		content = bytes.ReplaceAll(content, []byte(lineEnd), []byte("\n"))
	}
	return content
}

// wideEncoding knows UTF-16 and UTF-32 by their mark, or else by the zeros that pad ASCII.
func wideEncoding(content []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(content, []byte(mark)) }
	head := content[:min(len(content), 512)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	padded := func(side int) bool { return zeros[side] > len(head)/4 && zeros[1-side] <= len(head)/32 }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), padded(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), padded(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// repairUTF8 reads each byte that is not UTF-8 as Windows-1252, which includes Latin-1's letters.
// Going byte by byte also mends a file that was edited under both encodings.
func repairUTF8(content []byte) []byte {
	if utf8.Valid(content) {
		return content
	}
	repaired := make([]byte, 0, len(content)+len(content)/8)
	for len(content) > 0 {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		repaired, content = utf8.AppendRune(repaired, r), content[size:]
	}
	return repaired
}

// checkText refuses what is plainly not source, which a compiler would only call gibberish.
func checkText(name string, text []byte) *Diagnostic {
	switch {
	case bytes.HasPrefix(text, []byte(zipMagic)):
		return refuse(name, "this is a zip or a word processor's document, not source: a zip's name must end in .zip")
	case bytes.HasPrefix(text, []byte("\x00asm")):
		return refuse(name, "this is a WebAssembly module, not source: its name must end in .wasm")
	case bytes.HasPrefix(text, []byte(`{\rtf`)):
		return refuse(name, "the file was saved as rich text (RTF): save it as plain text")
	case bytes.IndexByte(text, 0) >= 0:
		return refuse(name, "the file is not text: it holds zero bytes")
	}
	return nil
}
