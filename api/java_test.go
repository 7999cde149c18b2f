package api_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// putRobots uploads a file for each name, with a robot of that name in it.
func putRobots(t *testing.T, user *e2e.Client, choice string, fileNames ...string) e2e.Answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, name := range fileNames {
		class, _, _ := strings.Cut(name, ".")
		// Writing to memory cannot fail.
		file, _ := form.CreateFormFile("file", name)
		_, _ = io.WriteString(file, fmt.Sprintf("package mine; public class %s extends robocode.Robot {}", class))
	}
	_ = form.Close()
	path := "/api/v1/me/bots/mine?wait=true&robot=" + url.QueryEscape(choice)
	answer, err := user.Send(http.MethodPut, path, form.FormDataContentType(), body.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestAnUploadChoosesOneOfItsRobots(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		user := e2e.InProcess(t, databaseURL).Guest()
		refused(t, putRobots(t, user, "mine.One", "bot.py"), http.StatusUnprocessableEntity, "only for a jar")
		refused(t, putRobots(t, user, "../One", "One.java"), http.StatusUnprocessableEntity, "the name of a class")

		var bot api.Bot
		putRobots(t, user, "", "One.java", "Two.java").Decode(http.StatusCreated, &bot)
		problem := bot.Version.Diagnostics[0]
		if strings.Contains(problem.Message, "cannot be built here") {
			t.Skip(problem.Message)
		}
		if problem.Robots != "mine.One mine.Two" {
			t.Fatalf("got %+v", bot.Version)
		}
		// The same files with another choice are another version.
		for i, choice := range []string{"mine.One", "mine.Two"} {
			putRobots(t, user, choice, "One.java", "Two.java").Decode(http.StatusOK, &bot)
			v := bot.Version
			if v.State != store.Ready || v.Number != i+2 || v.Robot != choice || v.FileName != "bot.zip" {
				t.Errorf("got %+v", v)
			}
		}
		download := user.Get("/api/v1/bots/" + bot.ID + "/source").Header.Get("Content-Disposition")
		if download != "attachment; filename=bot.zip" {
			t.Errorf("the source comes as %s", download)
		}
	})
}
