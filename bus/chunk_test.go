package bus

import (
	"reflect"
	"testing"
)

func FuzzChunkSurvivesEncoding(f *testing.F) {
	f.Add([]byte("c 3 TICKET\nf {\"seq\":3}\np 0 {\"seat\":0}\np 1 {}\nfuture line\nf {}\n"))
	f.Add([]byte("c 0 T\np 0 {}\n"))
	f.Add([]byte("c -1 T\nf {}\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		chunk, err := decodeChunk(text, 1)
		if err != nil {
			return
		}
		again, err := decodeChunk(chunk.encode(nil), 1)
		if err != nil || chunk.First < 0 || !reflect.DeepEqual(again.encode(nil), chunk.encode(nil)) ||
			again.End() != chunk.End() {
			t.Errorf("%+v became %+v, %v", chunk, again, err)
		}
	})
}
