package api_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

const outlineRoute = "/api/v1/replays/outline"

func sendReplay(t *testing.T, from *e2e.Client, file []byte) e2e.Answer {
	t.Helper()
	answer, err := from.Send(http.MethodPost, outlineRoute, "application/octet-stream", file)
	check(t, err)
	return answer
}

func TestAReplayMayHave16MiBWhetherOrNotItsLengthIsGiven(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	// Zeros are no replay, which the server can only tell of a file that it has admitted.
	for size, want := range map[int]int{16 << 20: 422, 16<<20 + 1: 413} {
		file := make([]byte, size)
		sendReplay(t, nobody, file).Decode(want, nil)
		chunked, err := http.Post(
			nobody.URL+outlineRoute,
			"application/octet-stream",
			io.MultiReader(bytes.NewReader(file)),
		)
		check(t, err)
		if chunked.Body.Close(); chunked.StatusCode != want {
			t.Errorf("%d bytes in chunks got %d, want %d", size, chunked.StatusCode, want)
		}
	}
}

func TestAReplayThatSaysItIsTooLongIsNotPlayed(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	r, kinds := recipe.Default(), make([]engine.Kind, 4)
	r.Seats = []recipe.Seat{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}
	result := referee.New(r, kinds).Result()
	// The file has none of its ticks, which shows once it is played.
	for ticks, says := range map[int]string{1_000_000: "damaged", 1_000_001: "with 4 tanks it plays up to 1000000 ticks"} {
		result.Ticks = ticks
		refused(t, sendReplay(t, nobody, replay.NewRecorder(r, kinds).Finish(result)), 422, says)
	}
}

func TestAnAddressMaySendTenReplaysForEachUpload(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{Uploads: access.Limit{PerAddress: 1}})
	for range 10 {
		refused(t, sendReplay(t, nobody, nil), 422, "empty")
	}
	// A slow machine earns a little more allowance meanwhile.
	answer := sendReplay(t, nobody, nil)
	for range 5 {
		if answer.Status == 422 {
			answer = sendReplay(t, nobody, nil)
		}
	}
	tooMany(t, answer, "requests for replays from your address")
}

func TestAClassAtOneAddressMayAllAskForAReplayAtOnce(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	for range 60 {
		held, err := net.Dial("tcp", strings.TrimPrefix(nobody.URL, "http://"))
		check(t, err)
		defer held.Close()
		check(t, held.SetDeadline(time.Now().Add(e2e.Patience)))
		// The server asks for the body only once it has admitted the request.
		fmt.Fprintf(
			held,
			"POST %s HTTP/1.1\r\nHost: arena\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n",
			outlineRoute,
		)
		if status, err := bufio.NewReader(held).ReadString('\n'); !strings.Contains(status, " 100 ") {
			t.Fatalf("a request got %q, %v", status, err)
		}
	}
	refused(t, sendReplay(t, nobody, nil), 422, "empty")
}
