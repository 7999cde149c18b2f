package api

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// File is one of a bot's files.
type File struct {
	Path   string  `json:"path"`
	Text   *string `json:"text,omitempty"`
	Base64 []byte  `json:"base64,omitempty" doc:"In place of text, for a file that is not UTF-8, or is full of control characters."`
}

// FileList is a version's files.
type FileList struct {
	Files []File `json:"files" doc:"The language's own files, and then the data."`
	Entry string `json:"entry,omitempty" doc:"The file where the bot starts, in a language that has one."`
}

type sourceRequest struct {
	BotID
	Version int `query:"version" minimum:"0" doc:"The version that fights unless given. Only the owner can read the others."`
}

func (a *API) sourceRoutes() {
	route(a, huma.Operation{
		OperationID: "getSource", Method: http.MethodGet, Path: "/bots/{owner}/{name}/source", Security: anyone,
		Summary: "Download a bot's source as it was uploaded", Responses: download("application/octet-stream"),
	}, func(ctx context.Context, in *sourceRequest) (*fileAnswer, error) {
		upload, err := a.sourceOf(ctx, in)
		fileName, _ := source.SplitRobot(upload.FileName)
		return &fileAnswer{"application/octet-stream", attachment(fileName), upload.Content}, err
	})
	route(a, huma.Operation{
		OperationID: "getFiles", Method: http.MethodGet, Path: "/bots/{owner}/{name}/files", Security: anyone,
		Summary: "Get a bot's source file by file, as its build saw it",
	}, a.getFiles)
	route(a, huma.Operation{
		OperationID: "unpack", Method: http.MethodPost, Path: "/unpack", Security: anyone, Metadata: slow,
		Summary: "Get the files that a build would take from an upload, which is not stored",
	}, a.unpack)
	// As for an upload, the body is declared only on a copy of the operation.
	path := a.huma.OpenAPI().Paths[prefix+"/unpack"]
	path.Post = new(*path.Post)
	path.Post.RequestBody = uploadBody
}

// readableVersion returns the version that a request names, if the caller may read its source. Other users can
// read only the active version, because an older one may hold something that its author has since removed.
func (a *API) readableVersion(ctx context.Context, in *sourceRequest) (store.Version, error) {
	if err := a.Gate.Rates.Sources.Take(caller(ctx).Address, 1); err != nil {
		return store.Version{}, err
	}
	bot, err := a.anyBot(ctx, in.BotID)
	if err != nil {
		return store.Version{}, err
	}
	number := cmp.Or(in.Version, bot.Active.Number, bot.Newest.Number)
	mine := bot.OwnerID == caller(ctx).ID
	sample := bot.OwnerID == store.SampleUser
	switch {
	case !mine && !bot.OpenSource:
		return store.Version{}, huma.Error403Forbidden("this bot's source is private")
	case !mine && !sample && number != bot.Active.Number:
		return store.Version{}, huma.Error403Forbidden("only the version that fights is open")
	}
	version, err := a.Store.VersionNumbered(ctx, bot.ID, number)
	return version, store.MissingAs(err, huma.Error404NotFound(fmt.Sprintf("this bot has no version %d", number)))
}

func (a *API) sourceOf(ctx context.Context, in *sourceRequest) (source.Upload, error) {
	version, err := a.readableVersion(ctx, in)
	if err != nil {
		return source.Upload{}, err
	}
	size, err := a.Store.BlobSize(ctx, version.SourceHash)
	if err == nil {
		err = a.reserve(ctx, size)
	}
	if err != nil {
		return source.Upload{}, err
	}
	content, err := a.Store.Blob(ctx, version.SourceHash)
	return source.Upload{FileName: version.FileName, Content: content}, err
}

func (a *API) getFiles(ctx context.Context, in *sourceRequest) (*answer[FileList], error) {
	upload, err := a.sourceOf(ctx, in)
	if err != nil {
		return nil, err
	}
	return a.filesOf(ctx, upload, func(problem *source.Diagnostic) error {
		return huma.Error409Conflict("this version cannot be unpacked, only downloaded: " + problem.Message)
	})
}

type unpackRequest struct {
	request *http.Request
	writer  http.ResponseWriter
}

// Resolve keeps the request for readUpload.
func (in *unpackRequest) Resolve(ctx huma.Context) []error {
	in.request, in.writer = humachi.Unwrap(ctx)
	return nil
}

func (a *API) unpack(ctx context.Context, in *unpackRequest) (*answer[FileList], error) {
	if err := a.Gate.Rates.Sources.Take(caller(ctx).Address, 1); err != nil {
		drain(in.request)
		return nil, err
	}
	upload, err := a.readUpload(in.writer, in.request)
	if err != nil {
		return nil, err
	}
	return a.filesOf(ctx, upload, func(problem *source.Diagnostic) error {
		return huma.Error422UnprocessableEntity(problem.File + ": " + problem.Message)
	})
}

// filesOf waits for a turn to unpack an upload. refuse words what is wrong with one that cannot be unpacked.
func (a *API) filesOf(
	ctx context.Context, upload source.Upload, refuse func(*source.Diagnostic) error,
) (*answer[FileList], error) {
	if err := takeTurn(ctx, a.Gate.Pools.Unpacking); err != nil {
		return nil, err
	}
	project, problem := source.Read(upload)
	if problem != nil {
		return nil, refuse(problem)
	}
	list := FileList{Files: []File{}, Entry: project.Entry}
	for _, files := range []map[string][]byte{project.Sources, project.Settings, project.Data} {
		for _, path := range slices.Sorted(maps.Keys(files)) {
			file := File{Path: path, Base64: files[path]}
			if isText(file.Base64) {
				file.Text = new(string(file.Base64))
				file.Base64 = nil
			}
			list.Files = append(list.Files, file)
		}
	}
	return &answer[FileList]{list}, ctx.Err()
}

// isText reports whether a file is sent as text. JSON takes six bytes for most control characters, so a file may have
// only as many of those as leave it at about twice its size.
func isText(content []byte) bool {
	if !utf8.Valid(content) || slices.Contains(content, 0) {
		return false
	}
	added := 0
	for _, character := range string(content) {
		switch {
		case strings.ContainsRune("\t\n\r\"\\", character):
			added++
		case character < ' ':
			added += len(`\u0001`) - 1
		case character == '\u2028' || character == '\u2029':
			added += len(`\u2028`) - utf8.RuneLen(character)
		}
	}
	const slack = 100
	return added <= len(content)+slack
}
