package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store"
)

// JSON is a request's body.
type JSON = map[string]any

// Client is one user of one gateway. Its methods fail the test on anything unexpected.
type Client struct {
	URL string
	// Header goes with every request and socket. Guest puts the token in it.
	Header http.Header
	t      testing.TB
}

// NewClient returns a client who has not signed in.
func NewClient(t testing.TB, url string) *Client {
	return &Client{URL: url, Header: http.Header{}, t: t}
}

// Guest returns a new guest of the same gateway, at the same address.
func (c *Client) Guest() *Client {
	c.t.Helper()
	var guest api.Session
	c.Call(http.MethodPost, "/api/v1/guests", nil).Decode(http.StatusCreated, &guest)
	client := NewClient(c.t, c.URL)
	client.Header["X-Forwarded-For"] = c.Header["X-Forwarded-For"]
	client.Header.Set("Authorization", "Bearer "+guest.Token)
	return client
}

// Through returns the same user at another client's gateway.
func (c *Client) Through(other *Client) *Client {
	return &Client{URL: other.URL, Header: c.Header, t: c.t}
}

// Answer is a whole response.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
	t      testing.TB
}

// Decode demands a status, and reads the body as JSON unless into is nil.
func (a Answer) Decode(status int, into any) {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("status %d, want %d: %.500s", a.Status, status, a.Body)
	}
	if into != nil {
		check(a.t, json.Unmarshal(a.Body, into))
	}
}

// Send makes a request with a body of any type. It returns an error only if no answer came.
func (c *Client) Send(method, path, contentType string, body []byte) (Answer, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, bytes.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	request.Header = c.Header.Clone()
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := (&http.Client{Timeout: Patience}).Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return Answer{response.StatusCode, response.Header, content, c.t}, err
}

// Call makes a request whose body, unless nil, is sent as JSON.
func (c *Client) Call(method, path string, body any) Answer {
	c.t.Helper()
	var text []byte
	var contentType string
	var err error
	if body != nil {
		text, err = json.Marshal(body)
		check(c.t, err)
		contentType = "application/json"
	}
	answer, err := c.Send(method, path, contentType, text)
	check(c.t, err)
	return answer
}

// Get makes a GET request.
func (c *Client) Get(path string) Answer {
	c.t.Helper()
	return c.Call(http.MethodGet, path, nil)
}

// Put uploads a file as a bot.
func (c *Client) Put(name, fileName, content string, wait bool) Answer {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", fileName)
	check(c.t, err)
	_, err = io.WriteString(file, content)
	check(c.t, err)
	check(c.t, form.Close())
	path := "/api/v1/me/bots/" + url.PathEscape(name) + "?wait=" + strconv.FormatBool(wait)
	answer, err := c.Send(http.MethodPut, path, form.FormDataContentType(), body.Bytes())
	check(c.t, err)
	return answer
}

// Upload uploads a new bot in JavaScript, demands that it builds, and returns its id.
func (c *Client) Upload(name, code string) string {
	c.t.Helper()
	var bot api.Bot
	c.Put(name, "bot.js", code, true).Decode(http.StatusCreated, &bot)
	if bot.Version.State != store.Ready {
		c.t.Fatalf("the bot did not build: %+v", bot.Version)
	}
	return bot.ID
}

// Duel returns the settings of walls against spinner.
func Duel(seed, rounds int) JSON {
	return JSON{"bots": []string{"sample/walls", "sample/spinner"}, "seed": seed, "rounds": rounds}
}

// Play starts a live battle.
func (c *Client) Play(settings JSON, pace int) (link api.BattleLink) {
	c.t.Helper()
	body := JSON{"pace": pace}
	for name, value := range settings {
		body[name] = value
	}
	c.Call(http.MethodPost, "/api/v1/battles", body).Decode(http.StatusCreated, &link)
	return link
}

// Batch queues batch battles.
func (c *Client) Batch(battles ...JSON) []api.BattleLink {
	c.t.Helper()
	var links api.BatchLinks
	c.Call(http.MethodPost, "/api/v1/batches", JSON{"battles": battles}).Decode(http.StatusCreated, &links)
	return links.Battles
}

// Battle returns where a battle stands.
func (c *Client) Battle(id string) (status api.BattleStatus) {
	c.t.Helper()
	c.Get("/api/v1/battles/"+id).Decode(http.StatusOK, &status)
	return status
}

// Await waits until a battle is in a state, and fails at once if it ends in another.
func (c *Client) Await(id, state string) (status api.BattleStatus) {
	c.t.Helper()
	Eventually(c.t, "battle "+id+" is "+state, func() bool {
		status = c.Battle(id)
		if status.State != state && status.State != store.Queued && status.State != store.Running {
			c.t.Fatalf("battle %s is %s, and not %s: %s", id, status.State, state, status.Failure)
		}
		return status.State == state
	})
	return status
}

// Result waits for a battle's result.
func (c *Client) Result(id string) frame.Result {
	c.t.Helper()
	return *c.Await(id, store.Done).Result
}

// Messages returns the whole mailbox.
func (c *Client) Messages() (all []store.Message) {
	c.t.Helper()
	var after int64
	for {
		var page api.MessageList
		c.Get("/api/v1/me/messages?after="+strconv.FormatInt(after, 10)).Decode(http.StatusOK, &page)
		if len(page.Messages) == 0 {
			return all
		}
		all = append(all, page.Messages...)
		after = all[len(all)-1].Seq
	}
}

// Status returns the workers and the queues.
func (c *Client) Status() (status api.Status) {
	c.t.Helper()
	c.Get("/api/v1/status").Decode(http.StatusOK, &status)
	return status
}

// Metric returns the value of one series, written as the gateway writes it, or 0.
func (c *Client) Metric(series string) float64 {
	c.t.Helper()
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindSubmatch(c.Get("/metrics").Body)
	if match == nil {
		return 0
	}
	value, err := strconv.ParseFloat(string(match[1]), 64)
	check(c.t, err)
	return value
}
