package cli

import (
	"fmt"
	"net/url"
	"strings"
)

// gameFlags open the server's rooms to other games.
type gameFlags struct {
	GameOrigin []pageOrigin `env:"GUNHEAT_GAME_ORIGIN" placeholder:"URL" group:"Users" help:"Another origin whose pages may play their own games in this server's rooms."`
}

func (f gameFlags) origins() (origins []string) {
	for _, origin := range f.GameOrigin {
		origins = append(origins, origin.text)
	}
	return origins
}

// pageOrigin is a flag such as https://games.example.org, in the form in which browsers send it.
type pageOrigin struct{ text string }

func (o *pageOrigin) UnmarshalText(text []byte) error {
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(string(text))))
	isHTTP := err == nil && (u.Scheme == "http" || u.Scheme == "https")
	if !isHTTP || u.Hostname() == "" || strings.Contains(u.Host, "*") {
		return fmt.Errorf("%q is not one origin, such as https://games.example.org", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	o.text = u.Scheme + "://" + strings.TrimSuffix(u.Host, usualPort)
	if strings.Trim(u.Path, "/") != "" {
		const reason = "%q has a path, and browsers can only tell origins apart: give %s to allow all its pages"
		return fmt.Errorf(reason, text, o.text)
	}
	return nil
}
