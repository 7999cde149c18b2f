package cli

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/remote"
)

// sentToMeasure lists the files that a server gets when it is asked to measure a bot.
func sentToMeasure(t *testing.T, argument string) (names []string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer w.WriteHeader(http.StatusForbidden)
		file, header, err := r.FormFile("file")
		if err != nil {
			return
		}
		archive, err := zip.NewReader(file, header.Size)
		if err != nil {
			return
		}
		for _, entry := range archive.File {
			names = append(names, entry.Name)
		}
	}))
	_, err := ownOnServer(t.Context(), remote.Server{Origin: server.URL}, local.OwnBots{argument}, io.Discard)
	server.Close()
	if err == nil {
		t.Error("the server's refusal was lost")
	}
	return names
}

func TestAnArchivesSecretsAreNotSentToBeMeasured(t *testing.T) {
	inNewFolder(t)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range strings.Fields("bot.js .env .git/config") {
		entry, _ := archive.Create(name)
		_, _ = io.WriteString(entry, botThat(""))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "tank.zip", packed.String())
	if sent := sentToMeasure(t, "tank.zip"); !slices.Equal(sent, []string{"bot.js"}) {
		t.Errorf("the server got %q", sent)
	}
}

func TestARobotWithAStarIsSentToBeMeasured(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "robots/mine/Gun.java", "package mine; public class Gun {}")
	if sent := sentToMeasure(t, "robots#mine.Gun*"); !slices.Equal(sent, []string{"mine/Gun.java"}) {
		t.Errorf("the server got %q", sent)
	}
}

func TestAMistypedRobotSendsNoneOfTheOthers(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "robots/mine/Gun.java", "package mine; public class Gun extends robocode.Robot {}")
	for _, argument := range []string{"robots#mine.Gnu", "robots#mine.Gnu*"} {
		if sent := sentToMeasure(t, argument); sent != nil {
			t.Errorf("for %s, the server got %q", argument, sent)
		}
	}
	_, err := openToSend("robots#mine.Gnu")
	if err == nil || !strings.Contains(err.Error(), "no robot called mine.Gnu") {
		t.Errorf("the error is %v", err)
	}
}
