package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/internal/source"
)

// The states of a version that the commands act on, as the API spells them.
const (
	Building = "building"
	Ready    = "ready"
)

// Upload returns the bot once its build has ended.
func (s Server) Upload(ctx context.Context, name string, upload source.Upload, practice bool) (bot api.Bot, err error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", upload.FileName)
	if err == nil {
		_, err = file.Write(upload.Content)
	}
	if err := errors.Join(err, form.Close()); err != nil {
		return bot, err
	}
	path := "/me/bots/" + url.PathEscape(name)
	query := fmt.Sprintf("?wait=true&practice=%t", practice)
	err = s.send(ctx, http.MethodPut, path+query, form.FormDataContentType(), body.Bytes(), &bot)
	// The server waits only so long.
	for err == nil && bot.Version.State == Building {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done(): // The call below reports the interruption.
		}
		err = s.Call(ctx, http.MethodGet, path, nil, &bot)
	}
	return bot, err
}
