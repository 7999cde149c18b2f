package api

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// buildPatience is the longest that ?wait=true waits. After it, the version is still "building".
const buildPatience = 2 * time.Minute

// Bot is one of the caller's bots.
type Bot struct {
	ID      string   `json:"id" doc:"owner/name, as a battle's list of bots takes it."`
	Key     string   `json:"key" doc:"Stays the same when the bot or its owner gets a new name."`
	Name    string   `json:"name"`
	Version Version  `json:"version" doc:"The newest version."`
	Active  *Version `json:"active,omitempty" doc:"The version that fights: its owner's latest choice that has built."`
	store.BotSettings
}

// Version is one upload of a bot.
type Version struct {
	Number      int                 `json:"number" doc:"From 1."`
	State       string              `json:"state" enum:"building,ready,failed"`
	Language    source.Language     `json:"language" doc:"Empty if the file is in no known language."`
	Diagnostics []source.Diagnostic `json:"diagnostics"`
	FileName    string              `json:"fileName"`
	Robot       string              `json:"robot,omitempty" doc:"The Java robot that the upload chose, if it did."`
	TeamSize    int                 `json:"teamSize,omitempty" doc:"The seats that it takes, if it is one of Robocode's teams."`
	CodeSize    int                 `json:"codeSize,omitempty" doc:"Robocode's measure of a Java robot that has built."`
	CreatedAt   time.Time           `json:"createdAt"`
	Practice    bool                `json:"practice" doc:"It was uploaded for practice, and its owner has never chosen it to fight."`
}

// BotList is a page of a user's bots.
type BotList struct {
	Bots []Bot `json:"bots" doc:"Oldest first."`
	More
}

// MissingBot is the problem for a bot that does not exist.
type MissingBot struct {
	huma.ErrorModel
	UploadURL string `json:"uploadUrl" doc:"In a 404 for a bot of the caller's: the upload form, with the name filled in."`
}

func describeVersion(v store.Version) Version {
	fileName, robot := source.SplitRobot(v.FileName)
	return Version{
		v.Number, v.State, v.Language, v.Diagnostics, fileName, robot, v.TeamSize, v.CodeSize, v.CreatedAt, v.Practice,
	}
}

func describeBot(b store.Bot) Bot {
	bot := Bot{
		ID:          b.FullName(),
		Key:         b.ID,
		Name:        b.Name,
		Version:     describeVersion(b.Newest),
		BotSettings: b.BotSettings,
	}
	if b.Active.Number > 0 {
		bot.Active = new(describeVersion(b.Active))
	}
	return bot
}

type botName struct {
	Name string `path:"name"`
}

type putBotRequest struct {
	Name     string `path:"name" doc:"1 to 40 letters, digits, spaces, hyphens, underscores and dots."`
	Wait     bool   `query:"wait" doc:"Answer only when the build has ended, or after two minutes."`
	Practice bool   `query:"practice" doc:"Build the version, but leave the one that fights as it is."`
	After    int    `query:"after" minimum:"0" doc:"Answer 409 unless this is the number of the bot's newest version, or 0 and there is no such bot."`
	Robot    string `query:"robot" maxLength:"255" doc:"One of several Java robots in the upload, as package.Class."`
	// request is read only once the caller and the name have passed.
	request *http.Request
	writer  http.ResponseWriter
}

type putBotAnswer struct {
	Status int
	Body   Bot
}

func (a *API) botRoutes() {
	route(a, huma.Operation{
		OperationID: "listMyBots",
		Method:      http.MethodGet,
		Path:        "/me/bots",
		Security:    signedIn,
		Summary:     "List the caller's bots",
	}, a.listBots)
	route(a, huma.Operation{
		OperationID: "getMyBot",
		Method:      http.MethodGet,
		Path:        "/me/bots/{name}",
		Security:    signedIn,
		Summary:     "Get one of the caller's bots",
	}, a.getBot)
	route(a, huma.Operation{
		OperationID: "putMyBot", Method: http.MethodPut, Path: "/me/bots/{name}", Security: signedIn, Metadata: slow,
		Summary:     "Upload a new version of a bot",
		Description: "Answers 201 for a new bot. A version that fails to build leaves the last good one in place.",
	}, a.putBot)
	// The handler reads the body itself. Huma would read it first if the registered operation declared one, so the
	// body is declared only on a copy, which goes into the OpenAPI description.
	path := a.huma.OpenAPI().Paths[prefix+"/me/bots/{name}"]
	path.Put = new(*path.Put)
	path.Put.RequestBody = uploadBody
	path.Put.Responses["201"] = &huma.Response{Description: "Created", Content: path.Put.Responses["200"].Content}
	// Any route that names one of the caller's bots can answer with a MissingBot.
	schemas := a.huma.OpenAPI().Components.Schemas
	missing := huma.SchemaFromType(schemas, reflect.TypeFor[MissingBot]())
	schemas.Map()["ErrorModel"].Properties["uploadUrl"] = missing.Properties["uploadUrl"]
}

func (a *API) listBots(ctx context.Context, in *Paging) (*answer[BotList], error) {
	fetch := func(page store.Page) ([]store.Bot, error) { return a.Store.BotsOf(ctx, caller(ctx).ID, page) }
	bots, more, err := readPage(*in, fetch, func(b store.Bot) (string, Bot) { return b.ID, describeBot(b) })
	return &answer[BotList]{BotList{bots, more}}, err
}

func (a *API) getBot(ctx context.Context, in *botName) (*answer[Bot], error) {
	bot, err := a.myBot(ctx, in.Name)
	return &answer[Bot]{describeBot(bot)}, err
}

// myBot returns one of the caller's bots by its present name. It ignores former names, so that a request meant for
// a new bot never changes or deletes a renamed one.
func (a *API) myBot(ctx context.Context, name string) (store.Bot, error) {
	bot, err := a.Store.Bot(ctx, caller(ctx).Name, name)
	return bot, store.MissingAs(err, missingBot(ctx, name))
}

func missingBot(ctx context.Context, name string) error {
	reason, uploadURL := caller(ctx).NoSuchBot(name)
	return &MissingBot{UploadURL: uploadURL, ErrorModel: huma.ErrorModel{
		Status: http.StatusNotFound, Title: http.StatusText(http.StatusNotFound), Detail: reason,
	}}
}

func (a *API) putBot(ctx context.Context, in *putBotRequest) (*putBotAnswer, error) {
	_, err := names.Clean(in.Name)
	if err == nil {
		err = a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Uploads)
	}
	if err != nil {
		drain(in.request)
		return nil, err
	}
	upload, err := a.readUpload(in.writer, in.request)
	if err != nil {
		return nil, err
	}
	if in.Robot != "" {
		upload = upload.WithRobot(in.Robot)
		_, chosen := source.SplitRobot(upload.FileName)
		if chosen != in.Robot {
			return nil, huma.Error422UnprocessableEntity(
				"robot takes the name of a class, such as sample.Walls, and is only for a jar, a zip or Java's files")
		}
	}
	var options []store.UploadOption
	if in.Practice {
		options = append(options, store.AsPractice())
	}
	if in.request.URL.Query().Get("after") != "" {
		options = append(options, store.OnlyAfter(in.After))
	}
	return a.addVersion(ctx, in.Name, upload, in.Wait, options...)
}

func (a *API) addVersion(
	ctx context.Context, name string, upload source.Upload, wait bool, options ...store.UploadOption,
) (*putBotAnswer, error) {
	user := caller(ctx)
	before, err := a.Store.Bot(ctx, user.Name, name)
	if store.MissingAs(err, nil) != nil {
		return nil, err
	}
	// Sending the same file again stores nothing, so it is allowed even when the quota is used up.
	chosenAndFailed := before.Newest.State == store.Failed && !before.Newest.Practice
	if !before.Newest.Holds(upload) || chosenAndFailed {
		if err := a.Gate.AdmitVersion(ctx, caller(ctx), name, len(upload.Content)); err != nil {
			return nil, err
		}
	}
	if err := takeTurn(ctx, a.Gate.Pools.Storing); err != nil {
		return nil, err
	}
	version, newBot, err := a.Dispatcher.Upload(ctx, user.ID, name, upload, options...)
	if err != nil {
		return nil, err
	}
	holdingsOf(ctx).release()
	if wait {
		if err := a.Dispatcher.AwaitBuild(ctx, user.ID, version.ID, buildPatience); err != nil {
			return nil, err
		}
	}
	if wait && !version.Practice {
		a.updateLadders(ctx)
	}
	bot, err := a.Store.BotByID(ctx, version.BotID)
	if err == nil && bot.Newest.ID != version.ID {
		// A later upload has arrived in the meantime. Answer with the version that this request sent.
		bot.Newest, err = a.Store.Version(ctx, version.ID)
	}
	status := http.StatusOK
	if newBot {
		status = http.StatusCreated
	}
	return &putBotAnswer{status, describeBot(bot)}, err
}
