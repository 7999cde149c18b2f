package api

import (
	"archive/zip"
	"cmp"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/danielgtaylor/huma/v2"
)

type fileAnswer struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// download describes an answer that is a file.
func download(contentType string) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: "A file", Content: map[string]*huma.MediaType{
		contentType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}}
}

// attachment returns a Content-Disposition that makes a browser save the answer and not display it, since its
// content and its name come from a user.
func attachment(fileName string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": plainFileName(fileName)})
}

// plainFileName makes a user's text one harmless part of a path, on any system.
func plainFileName(name string) string {
	harmless := strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	return cmp.Or(strings.Trim(harmless, ". "), "_")
}

// streamZip answers with a zip that write fills while it is being sent.
func (a *API) streamZip(fileName string, write func(*zip.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(out huma.Context) {
		out.SetHeader("Content-Type", "application/zip")
		out.SetHeader("Content-Disposition", attachment(fileName))
		archive := zip.NewWriter(out.BodyWriter())
		if err := write(archive); err != nil {
			a.Log.Warn("an export was cut short", "error", err)
			// The status has been sent. Breaking the connection keeps half an archive from passing for a whole one.
			panic(http.ErrAbortHandler)
		}
		_ = archive.Close() // Only a client that has gone can make it fail.
	}}
}
