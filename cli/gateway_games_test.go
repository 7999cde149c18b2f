package cli

import "testing"

func TestAGameOriginIsTakenAsBrowsersSendIt(t *testing.T) {
	for given, want := range map[string]string{
		"http://localhost:5173":           "http://localhost:5173",
		" HTTPS://Games.Example.org:443/": "https://games.example.org",
		"http://[::1]:80":                 "http://[::1]",
		"https://games.example.org/mine":  "",
		"https://*.example.org":           "",
		"games.example.org":               "",
		"null":                            "",
	} {
		var origin pageOrigin
		err := origin.UnmarshalText([]byte(given))
		if (err != nil) != (want == "") || err == nil && origin.text != want {
			t.Errorf("%q gave %q and %v, want %q", given, origin.text, err, want)
		}
	}
}
