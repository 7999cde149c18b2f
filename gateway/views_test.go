package gateway_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// secretive plants its owner's name wherever a bot can put text.
const secretive = `import { AdvancedRobot } from "gunheat"; // source-OWNER
export default class extends AdvancedRobot {
  run() {
    console.log("log-OWNER");
    this.setDebugProperty("a/b~c", "debug-OWNER");
    this.graphics.drawString("paint-OWNER", 1, 1);
    this.sendToOwner("letter-OWNER");
    this.ahead(5);
    this.setDebugProperty("a/b~c", "");
    this.setDebugProperty("other", "1");
    this.ahead(5);
    throw new Error("fault-OWNER");
  }
}`

// unpacked is a replay's bytes, and all that they decode to.
func unpacked(t *testing.T, file []byte) []byte {
	player, err := replay.Open(file)
	must(t, err)
	result, err := json.Marshal(player.Result())
	all := slices.Concat(file, result)
	for f := (frame.Frame{}); err == nil; {
		if err = player.Next(&f); err == nil {
			all, err = f.AppendJSON(all)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return all
}

func TestPlantedSecretsReachOnlyOwnersAndTheTeammatesThatTheyShareWith(t *testing.T) {
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	users, ids := map[string]*e2e.Client{"nobody": nobody, "host": nobody.Guest()}, map[string]string{}
	owners := []string{"ada", "mate", "shy", "rival"}
	for _, name := range owners {
		users[name] = nobody.Guest()
		ids[name] = users[name].Upload("tank", strings.ReplaceAll(secretive, "OWNER", name))
	}
	// The other two owners leave the setting as it comes.
	for _, name := range []string{"ada", "mate"} {
		share := e2e.JSON{"shareWithTeam": true}
		users[name].Call(http.MethodPatch, "/api/v1/me/bots/tank", share).Decode(http.StatusOK, nil)
	}
	teams := []any{[]string{ids["ada"], ids["mate"], ids["shy"]}, ids["rival"], "sample/duck"}
	battle := users["host"].Play(e2e.JSON{"bots": teams, "rounds": 1, "inactivityTicks": 1, "visibility": "public"}, 10)
	watch := "/ws/watch/" + battle.WatchToken
	live := map[string][]byte{}
	for name, user := range users {
		live[name] = bytes.Join(user.Open(watch+"?to=20").Rest(), nil)
	}
	// The same battle again, at full speed, for all that comes after the end.
	battle = users["host"].Play(e2e.JSON{"bots": teams, "rounds": 1, "inactivityTicks": 1, "visibility": "public"}, 0)
	users["host"].Result(battle.ID)
	watch = "/ws/watch/" + battle.WatchToken

	open := map[string]string{"ada": "ada mate", "mate": "ada mate", "shy": "ada mate shy", "rival": "rival"}
	for name, user := range users {
		var answers []byte
		for _, path := range []string{"/battles", "/battles/" + battle.ID, "/watch/" + battle.WatchToken, "/me/battles", "/me/messages", "/bots"} {
			answers = append(answers, user.Get("/api/v1"+path).Body...)
		}
		for _, id := range ids {
			for _, path := range []string{"", "/battles", "/source", "/files", "/source?version=9"} {
				answers = append(answers, user.Get("/api/v1/bots/"+id+path).Body...)
			}
		}
		frames := map[string][]byte{
			"live frames": live[name], "replayed frames": bytes.Join(user.Open(watch).Rest(), nil),
			"patches": bytes.Join(user.Open(watch+"?format=patches&to=20").Rest(), nil),
			"replay":  unpacked(t, user.Get("/api/v1/watch/"+battle.WatchToken+"/replay?logs=true").Body),
		}
		for _, owner := range owners {
			expect := func(where string, text []byte, kinds string, want bool) {
				for kind := range strings.FieldsSeq(kinds) {
					if got := bytes.Contains(text, []byte(kind+"-"+owner)); got != want {
						t.Errorf("%s finds %s-%s in %s: %v", name, kind, owner, where, got)
					}
				}
			}
			maySee := strings.Contains(open[name], owner)
			for where, text := range frames {
				expect(where, text, "log debug paint fault", maySee)
				expect(where, text, "source letter", false)
			}
			expect("answers", answers, "fault", maySee)
			expect("answers", answers, "source letter", name == owner)
		}
	}
	rebuilds(t, users["ada"], watch+"?to=20")
	endsWith(t, "a rival's seat view", users["rival"].Open(watch+"?seat=0"), frame.CloseBadRequest)
}

// decoded returns a socket's frames, rebuilding patched ones with a library, and how many bytes they took.
func decoded(t *testing.T, user *e2e.Client, path string) (frames []map[string]any, size int) {
	t.Helper()
	var last json.RawMessage
	for _, text := range user.Open(path).Rest() {
		var m struct {
			Frame   json.RawMessage
			Frames  []json.RawMessage
			Patches []jsonpatch.Patch
		}
		must(t, json.Unmarshal(text, &m))
		if m.Frame != nil {
			last, m.Frames = m.Frame, append(m.Frames, m.Frame)
		}
		for _, patch := range m.Patches {
			var err error
			last, err = patch.Apply(last)
			must(t, err)
			m.Frames = append(m.Frames, last)
		}
		if len(m.Frames) > 0 {
			size += len(text)
		}
		for _, whole := range m.Frames {
			frames = append(frames, nil)
			must(t, json.Unmarshal(whole, &frames[len(frames)-1]))
		}
	}
	return frames, size
}

// rebuilds compares a socket's patched frames with its plain ones.
func rebuilds(t *testing.T, user *e2e.Client, path string) []map[string]any {
	t.Helper()
	patched, patchedSize := decoded(t, user, path+"&format=patches")
	plain, plainSize := decoded(t, user, path)
	if len(plain) == 0 || !reflect.DeepEqual(patched, plain) {
		t.Fatalf("%s: %d patched frames differ from %d plain ones", path, len(patched), len(plain))
	}
	t.Logf(
		"%s: %d bytes a frame, %d as patches",
		path[strings.Index(path, "?"):],
		plainSize/len(plain),
		patchedSize/len(plain),
	)
	return plain
}

func TestALibraryRebuildsEveryFrameFromPatches(t *testing.T) {
	user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	settings := e2e.JSON{"bots": []string{"sample/walls", "sample/spinner", "sample/duck"}, "rounds": 2, "seed": 1}
	watch := "/ws/watch/" + user.Play(settings, 2000).WatchToken
	all := rebuilds(t, user, watch+"?from=0")
	hasBullets := func(f map[string]any) bool { return len(f["bullets"].([]any)) > 0 }
	duck := func(seq int) any { return all[seq]["tanks"].([]any)[2].(map[string]any)["x"] }
	if slices.IndexFunc(all, hasBullets) < 30 || all[len(all)-1]["round"] != 1.0 || duck(0) != duck(20) {
		t.Fatal("the battle lacks a late bullet, a second round or a tank that stands still")
	}
	if late := rebuilds(t, user, watch+"?from=777&to=900"); !reflect.DeepEqual(late, all[777:900]) {
		t.Error("a late joiner's frames differ")
	}
	for seq, got := range rebuilds(t, user, watch+"?fields=tanks.x,tanks.y") {
		var places []any
		for _, tank := range all[seq]["tanks"].([]any) {
			places = append(places, map[string]any{"x": tank.(map[string]any)["x"], "y": tank.(map[string]any)["y"]})
		}
		if want := (map[string]any{"seq": float64(seq), "tanks": places}); !reflect.DeepEqual(got, want) {
			t.Fatalf("the subset is %v, want %v", got, want)
		}
	}
	for _, query := range []string{"fields=tanks.nope", "fields=", "fields=seq.x", "fields=" + strings.Repeat("é", 200), "format=xml", "seat=-1", "seat=0", "seat=9"} {
		endsWith(t, query, user.Open(watch+"?"+query), frame.CloseBadRequest)
	}
}

func TestSeatViewIsTheSameWhereverAnUnseenEnemyIs(t *testing.T) {
	user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	id := user.Upload("blind", `import { Robot } from "gunheat";
		export default class extends Robot { run() { this.fire(1); this.ahead(200); } onHitWall() {} }`)
	views := func(enemyX int, query string) []byte {
		starts := []e2e.JSON{{"x": 50, "y": 50, "heading": 270}, {"x": enemyX, "y": 800, "heading": 0}}
		settings := e2e.JSON{
			"bots":   []string{id, "sample/spinner"},
			"rounds": 1,
			"seed":   1,
			"width":  5000,
			"height": 5000,
			"starts": starts,
		}
		battle := user.Play(settings, 300)
		frames, _ := decoded(t, user, "/ws/watch/"+battle.WatchToken+"?to=60"+query)
		return fmt.Append(nil, frames)
	}
	sensed := views(4000, "&seat=0")
	if !bytes.Equal(sensed, views(3000, "&seat=0")) || bytes.Equal(views(4000, ""), views(3000, "")) {
		t.Error("only the whole field's frames should show where the enemy is")
	}
	if !bytes.Contains(sensed, []byte("HitWall")) || bytes.Contains(sensed, []byte("score")) {
		t.Errorf("the seat view is %.2000s", sensed)
	}
}

func TestAnOpenSocketLosesATeammatesLogWhenItIsNoLongerShared(t *testing.T) {
	t.Parallel()
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	owner, mate := nobody.Guest(), nobody.Guest()
	const diarist = `import { Robot } from "gunheat";
		export default class extends Robot { run() { for (;;) { console.log("%s"); this.doNothing(); } } }`
	team := []string{
		owner.Upload("tank", fmt.Sprintf(diarist, "a secret")),
		mate.Upload("tank", fmt.Sprintf(diarist, "my own words")),
	}
	owner.Call(http.MethodPatch, "/api/v1/me/bots/tank", e2e.JSON{"shareWithTeam": true}).Decode(http.StatusOK, nil)
	watching := mate.Watch(mate.Play(e2e.JSON{"bots": []any{team, "sample/duck"}, "inactivityTicks": 10_000}, 30).WatchToken).
		UntilFrame(1)
	latestHas := func(text string) bool { return bytes.Contains(watching.Frames[len(watching.Frames)-1], []byte(text)) }
	watching.Until(func() bool { return latestHas("a secret") })
	owner.Call(http.MethodPatch, "/api/v1/me/bots/tank", e2e.JSON{"shareWithTeam": false}).Decode(http.StatusOK, nil)
	watching.Until(func() bool { return latestHas("my own words") && !latestHas("a secret") })
}
