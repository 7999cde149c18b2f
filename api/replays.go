package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
)

const (
	maxReplayBytes = 16 << 20
	// maxTankTicks bounds the work of one request. A 35-round melee of ten takes about a million.
	maxTankTicks = 4_000_000
	// replayTime ends the play of a file that is slow for its length.
	replayTime = 20 * time.Second
	// replaysPerUpload makes an address's rate limit for replays a multiple of that for uploads, since every seek
	// is a request.
	replaysPerUpload = 10
)

// replayPlayer turns replays into timelines and frames for viewers. The server does not keep an uploaded file, so
// each request carries its own, and any gateway can answer it.
type replayPlayer struct {
	*API
	rate *access.Limiter
}

// ReplayFile is a request whose body is a replay.
type ReplayFile struct {
	request *http.Request
	writer  http.ResponseWriter
}

// Resolve keeps the request, so that its body is read only once its sender is admitted.
func (in *ReplayFile) Resolve(ctx huma.Context) []error {
	in.request, in.writer = humachi.Unwrap(ctx)
	return nil
}

type windowRequest struct {
	ReplayFile
	From int `query:"from" minimum:"0" doc:"The first seq wanted."`
	To   int `query:"to" minimum:"1" required:"true" doc:"The seq before which to stop."`
}

type encodedAnswer struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (a *API) replayRoutes() {
	p := &replayPlayer{
		API: a,
		rate: access.NewLimiter(
			a.Limits.Uploads.PerAddress*replaysPerUpload,
			time.Minute,
			"requests for replays from your address",
		),
	}
	route(a, huma.Operation{
		OperationID: "getTimeline",
		Method:      http.MethodGet,
		Path:        "/watch/{token}/timeline",
		Security:    anyone,
		Metadata:    slow,
		Summary:     "Get a finished battle's energy curves, hits, skipped ticks and faults",
	}, p.getTimeline)
	route(a, huma.Operation{
		OperationID: "outlineReplay",
		Method:      http.MethodPost,
		Path:        "/replays/outline",
		Metadata:    slow,
		Summary:     "Verify and describe a replay file",
		Description: "The body is the file, of up to 16 MiB. The server does not keep it.",
	}, p.outlineFile)
	frames := a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[frame.FramesMessage](), true, "")
	route(a, huma.Operation{
		OperationID: "playReplay",
		Method:      http.MethodPost,
		Path:        "/replays/frames",
		Metadata:    slow,
		Summary:     "Turn a part of a replay file into frames",
		Description: "The answer ends early once it holds 2 MiB: ask again for the rest.",
		Responses: map[string]*huma.Response{
			"200": {Description: "OK", Content: map[string]*huma.MediaType{"application/json": {Schema: frames}}},
		},
	}, p.playFile)
	// The handlers read their bodies themselves. Huma would read them first if the registered operations declared
	// them, so they are declared only on copies, which go into the OpenAPI description.
	for _, name := range []string{"outline", "frames"} {
		path := a.huma.OpenAPI().Paths[prefix+"/replays/"+name]
		path.Post = new(*path.Post)
		path.Post.RequestBody = &huma.RequestBody{
			Required: true,
			Content:  download("application/octet-stream")["200"].Content,
		}
	}
}

func (p *replayPlayer) getTimeline(ctx context.Context, in *watchToken) (*answer[frame.Timeline], error) {
	b, err := p.watched(ctx, in.Token)
	switch {
	case err != nil:
		return nil, err
	case b.State != store.Done:
		return nil, huma.Error409Conflict("only a battle that is done has a timeline, and this one is " + b.State)
	}
	outline, err := playReplay(ctx, p, (*replay.Player).Outline, func() ([]byte, error) {
		b, err := p.awaitRecorded(ctx, in.Token)
		if err != nil {
			return nil, err
		}
		return p.loadReplay(ctx, b, access.ViewOf(b, caller(ctx).User))
	})
	return &answer[frame.Timeline]{outline.Timeline}, err
}

func (p *replayPlayer) outlineFile(ctx context.Context, in *ReplayFile) (*answer[frame.Outline], error) {
	outline, err := playReplay(ctx, p, (*replay.Player).Outline, func() ([]byte, error) { return p.read(in) })
	return &answer[frame.Outline]{outline}, err
}

func (p *replayPlayer) playFile(ctx context.Context, in *windowRequest) (*encodedAnswer, error) {
	window := func(player *replay.Player, ctx context.Context) ([]byte, error) {
		return player.Window(ctx, in.From, in.To)
	}
	message, err := playReplay(ctx, p, window, func() ([]byte, error) { return p.read(&in.ReplayFile) })
	return &encodedAnswer{"application/json", message}, err
}

func (p *replayPlayer) read(in *ReplayFile) ([]byte, error) {
	tooLarge := huma.Error413RequestEntityTooLarge(
		fmt.Sprintf("the file is too large: this server plays replays of up to %d MiB", maxReplayBytes>>20),
	)
	deadline := http.NewResponseController(in.writer)
	_ = deadline.SetReadDeadline(time.Now().Add(uploadTime))
	if in.request.ContentLength > maxReplayBytes {
		drain(in.request)
		return nil, tooLarge
	}
	// The buffer grows as the file arrives.
	const copies = 2
	if err := p.reserve(in.request.Context(), copies*bodyBytes(in.request, maxReplayBytes)); err != nil {
		drain(in.request)
		return nil, err
	}
	// The wait does not count against the sender.
	_ = deadline.SetReadDeadline(time.Now().Add(uploadTime))
	file, err := io.ReadAll(http.MaxBytesReader(in.writer, in.request.Body, maxReplayBytes))
	_, over := errors.AsType[*http.MaxBytesError](err)
	if over {
		return nil, tooLarge
	}
	if err != nil {
		return nil, huma.Error400BadRequest("the file did not arrive whole")
	}
	_ = deadline.SetReadDeadline(time.Time{})
	return file, nil
}

// playReplay checks the caller's rate limit, fetches a replay, waits for a turn, and calls play.
func playReplay[T any](
	ctx context.Context,
	p *replayPlayer,
	play func(*replay.Player, context.Context) (T, error),
	fetch func() ([]byte, error),
) (none T, err error) {
	if err := p.rate.Take(caller(ctx).Address, 1); err != nil {
		return none, err
	}
	file, err := fetch()
	if err != nil {
		return none, err
	}
	if err := takeTurn(ctx, p.Gate.Pools.Playing); err != nil {
		return none, err
	}
	player, err := replay.Open(file)
	if err != nil {
		return none, refusal.New(refusal.Invalid, err.Error())
	}
	ticks := player.Result().Ticks
	seats := len(player.Recipe().Seats)
	if ticks > maxTankTicks/seats {
		return none, refusal.Newf(
			refusal.Invalid,
			"the replay is too long for this server: with %d tanks it plays up to %d ticks, and this has %d",
			seats,
			maxTankTicks/seats,
			ticks,
		)
	}
	limited, cancel := context.WithTimeout(ctx, replayTime)
	defer cancel()
	played, err := play(player, limited)
	switch {
	case err == nil:
		return played, nil
	case limited.Err() != nil:
		return none, refusal.Newf(refusal.Invalid, "the replay takes this server more than %v to play", replayTime)
	}
	return none, refusal.New(refusal.Invalid, err.Error())
}
