package api_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// stalledRequest has sent its headers, and sends and reads no more by itself.
type stalledRequest struct {
	net.Conn
	t *testing.T
}

func stall(t *testing.T, user *e2e.Client, request, headers string) stalledRequest {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(user.URL, "http://"))
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.(*net.TCPConn).SetReadBuffer(64<<10))
	_, err = fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: arena\r\nAuthorization: %s\r\n%s\r\n",
		request, user.Header.Get("Authorization"), headers)
	check(t, err)
	return stalledRequest{conn, t}
}

func (r stalledRequest) firstLine(patience time.Duration) (string, error) {
	check(r.t, r.SetReadDeadline(time.Now().Add(patience)))
	return bufio.NewReader(r).ReadString('\n')
}

func (r stalledRequest) expect(status int) {
	r.t.Helper()
	line, err := r.firstLine(e2e.Patience)
	if !strings.Contains(line, fmt.Sprintf(" %d ", status)) {
		r.t.Fatalf("got %q and %v, want %d", line, err, status)
	}
}

func TestAnErrorIsSmallWhateverTheRequestHeld(t *testing.T) {
	user := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{}).Guest()
	batchOf := func(battle string, count int) string {
		return `{"battles":[` + strings.Join(slices.Repeat([]string{battle}, count), ",") + `]}`
	}
	long := strings.Repeat("<", 1<<20)
	starts := strings.Join(slices.Repeat([]string{`{"x":99,"y":99,"heading":0}`}, 4), ",")
	fullest := `{"bots":[["a/a"],["a/a"],["a/a"],["a/a"]],"rounds":1,"seed":1,"width":800,"height":600,` +
		`"gunCoolingRate":0.1,"inactivityTicks":450,"fuelPerTick":100000,"sentryBorderSize":100,` +
		`"hideEnemyNames":true,"paint":true,"visibility":"public","starts":[` + starts + `]}`
	cases := []struct {
		body   string
		status int
		says   string
	}{
		{batchOf(`{}`, 1_300_000), 413, "more than 250000 values"},
		{batchOf(`{}`, 5000), 422, "in 5000 places, of which errors has the first 20"},
		{batchOf(`{"bots":[],"`+long+`":1}`, 2), 422, "validation failed"},
		{batchOf(`{"bots":[],"rounds":"`+long+`"}`, 2), 422, "validation failed"},
		{batchOf(`{"bots":["/`+long+`","sample/duck"]}`, 1), 422, "battles[0]"},
		{long, 400, "validation failed"},
		// The largest batch that the manual allows gets as far as its first seat.
		{batchOf(fullest, 5000), 422, "battles[0]"},
	}
	for _, c := range cases {
		answer, err := user.Send(http.MethodPost, "/api/v1/batches", "application/json", []byte(c.body))
		check(t, err)
		var problem huma.ErrorModel
		answer.Decode(c.status, &problem)
		if len(answer.Body) > 10_000 || !strings.Contains(problem.Detail, c.says) {
			t.Errorf("%.60s got %d bytes: %.300s", c.body, len(answer.Body), answer.Body)
		}
	}
}

func TestLargeAnswersThatNobodyReadsCostOnlyTheirOwnCaller(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	const dataBytes = 9 << 20
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{"bot.js": "// a bot", "data.txt": strings.Repeat("\x01", dataBytes)} {
		file, err := archive.Create(name)
		check(t, err)
		_, err = file.Write([]byte(content))
		check(t, err)
	}
	check(t, archive.Close())
	hog := nobody.Guest()
	var bot api.Bot
	hog.Put("large", "bot.zip", packed.String(), false).Decode(http.StatusCreated, &bot)
	path := "/api/v1/bots/" + bot.ID + "/files"

	unread := stall(t, hog, "GET "+path, "")
	unread.expect(http.StatusOK)
	tooMany(t, hog.Get(path), "large answers are still being read")
	get[api.Me](t, hog, "/me")
	get[api.FileList](t, nobody.Guest(), "/bots/sample/duck/files")

	check(t, unread.Close())
	var answer e2e.Answer
	e2e.Eventually(t, "a client who has gone holds nothing", func() bool {
		answer = hog.Get(path)
		return answer.Status == http.StatusOK
	})
	var list api.FileList
	answer.Decode(http.StatusOK, &list)
	if len(list.Files[1].Base64) != dataBytes || len(answer.Body) > dataBytes*3/2 {
		t.Errorf("a file of %d bytes came in an answer of %d", len(list.Files[1].Base64), len(answer.Body))
	}
}

func TestLargeBodiesWaitForTheirSendersShareAndDelayNobodyElse(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	// The server asks for a body only once it has the memory for it.
	const large = "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 4000000\r\nExpect: 100-continue\r\n"
	hog := nobody.Guest()
	first := stall(t, hog, "POST /api/v1/batches", large)
	first.expect(http.StatusContinue)
	var waiting []stalledRequest
	for _, request := range []string{"PUT /api/v1/me/bots/large", "POST /api/v1/unpack"} {
		waiting = append(waiting, stall(t, hog, request, large))
	}

	// A handful of guests use up the share of the address.
	for range 3 {
		stall(t, nobody.Guest(), "POST /api/v1/batches", large).expect(http.StatusContinue)
	}
	newcomer := nobody.Guest()
	get[api.Me](t, newcomer, "/me")
	newcomer.Put("first", "bot.js", strings.Repeat("// a line\n", 50_000), false).Decode(http.StatusCreated, nil)
	for _, request := range waiting {
		line, err := request.firstLine(time.Millisecond)
		if !os.IsTimeout(err) {
			t.Fatalf("a body beyond its sender's share got %q and %v", line, err)
		}
	}

	check(t, first.Close())
	for _, request := range waiting {
		request.expect(http.StatusContinue)
	}
}

func TestAUserMayHave256RequestsUnderWay(t *testing.T) {
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{})
	hog := nobody.Guest()
	for range 256 {
		request := stall(t, hog, "POST /api/v1/unpack",
			"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 9\r\nExpect: 100-continue\r\n")
		request.expect(http.StatusContinue)
	}
	tooMany(t, hog.Get("/api/v1/me"), "256 requests under way")
	get[api.Me](t, nobody.Guest(), "/me")
}
