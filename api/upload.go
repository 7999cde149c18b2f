package api

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	// formOverheadBytes is room for the form around the file.
	formOverheadBytes = 64 << 10
	maxFileNameBytes  = 255
	// uploadTime lets the largest file come at 1 Mbit/s.
	uploadTime = 90 * time.Second
	// uploadCopies allows for a form's files and the zip of them, each in a buffer that grows.
	uploadCopies = 4
)

var uploadBody = fileForm("A source file, a zip or a .wasm. Its name's extension decides the language. " +
	"Repeat the field for a bot of several files, with their paths as their names.")

// fileForm describes a form with a field named "file".
func fileForm(description string) *huma.RequestBody {
	file := &huma.Schema{Type: huma.TypeString, Format: "binary", Description: description}
	form := &huma.Schema{
		Type: huma.TypeObject, Required: []string{"file"}, Properties: map[string]*huma.Schema{"file": file},
	}
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: form}}}
}

// Resolve keeps the request for readUpload. Huma would spool a form of any size to disk.
func (in *putBotRequest) Resolve(ctx huma.Context) []error {
	in.request, in.writer = humachi.Unwrap(ctx)
	return nil
}

// readUpload reads the form's field "file".
func (a *API) readUpload(w http.ResponseWriter, r *http.Request) (source.Upload, error) {
	const limit = source.MaxUploadBytes + formOverheadBytes
	tooLarge := huma.Error413RequestEntityTooLarge(
		fmt.Sprintf("the file is too large: the limit for a bot is %d MiB", source.MaxUploadBytes>>20),
	)
	deadline := http.NewResponseController(w)
	_ = deadline.SetReadDeadline(time.Now().Add(uploadTime))
	if r.ContentLength > limit {
		drain(r)
		return source.Upload{}, tooLarge
	}
	if err := a.reserve(r.Context(), uploadCopies*bodyBytes(r, limit)); err != nil {
		drain(r)
		return source.Upload{}, err
	}
	// The wait does not count against the sender.
	_ = deadline.SetReadDeadline(time.Now().Add(uploadTime))
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	upload, err := readFiles(r)
	if err == nil {
		// Once the body has been read, lift the deadline, or it would cut short the wait for the build.
		_, err = io.Copy(io.Discard, r.Body)
		_ = deadline.SetReadDeadline(time.Time{})
	}
	_, overLimit := errors.AsType[*http.MaxBytesError](err)
	switch {
	case overLimit || len(upload.Content) > source.MaxUploadBytes:
		return upload, tooLarge
	case errors.Is(err, http.ErrNotMultipart):
		return upload, huma.Error415UnsupportedMediaType(`send the bot as multipart/form-data, in a field named "file"`)
	case errors.Is(err, errNoFile), errors.Is(err, errManyFiles):
		return upload, huma.Error422UnprocessableEntity(err.Error())
	case err != nil:
		return upload, huma.Error400BadRequest("the form is cut short or malformed")
	case upload.FileName == "":
		return upload, huma.Error422UnprocessableEntity(
			"the file has no name, and its extension is what tells the language",
		)
	case len(upload.FileName) > maxFileNameBytes:
		return upload, huma.Error422UnprocessableEntity(
			fmt.Sprintf("the file's name is longer than %d bytes", maxFileNameBytes),
		)
	}
	return upload, nil
}

// drain reads the body of a refused request, if it is of moderate size. Many clients report a broken pipe instead
// of our answer if we stop reading. A client that sent "Expect: 100-continue" has sent no body, and is answered at
// once.
func drain(r *http.Request) {
	if r.Header.Get("Expect") == "" && r.ContentLength <= 8*source.MaxUploadBytes {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}

var (
	errNoFile    = errors.New(`the form has no field named "file"`)
	errManyFiles = fmt.Errorf("a bot may have up to %d files", source.MaxFiles)
)

// readFiles returns a form's one file as it is, or several as a zip.
func readFiles(r *http.Request) (source.Upload, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return source.Upload{}, err
	}
	var files []source.Upload
	for len(files) <= source.MaxFiles {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means that the form was cut short.
			return bundle(files)
		}
		if err != nil {
			return source.Upload{}, err
		}
		if part.FormName() != "file" {
			continue
		}
		// part.FileName would drop the folders.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		content, err := io.ReadAll(part)
		if err != nil {
			return source.Upload{}, err
		}
		files = append(files, source.Upload{FileName: disposition["filename"], Content: content})
	}
	return source.Upload{}, errManyFiles
}

// bundle returns one file as it is, or several as a zip. The same files always give the same bytes. Their paths
// are checked by the build, as those of any zip are.
func bundle(files []source.Upload) (source.Upload, error) {
	switch len(files) {
	case 0:
		return source.Upload{}, errNoFile
	case 1:
		_, files[0].FileName = path.Split(files[0].FileName)
		return files[0], nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.FileName, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(file.Content)
		}
		if err != nil {
			return source.Upload{}, err
		}
	}
	err := archive.Close()
	return source.Upload{FileName: "bot.zip", Content: packed.Bytes()}, err
}
