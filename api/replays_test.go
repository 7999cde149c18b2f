package api_test

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

var replayRoutes = []routeCase{
	{route: "GET /watch/{token}/timeline", want: everyone(200)},
	{route: "GET /watch/{token}/timeline", values: privateBattle, want: statuses{404, 404, 404, 404, 200}},
	{route: "POST /replays/outline", want: everyone(422)},
	{route: "POST /replays/frames?to=1", want: everyone(422)},
}

const troubledBot = `import { Robot } from "gunheat";
export default class extends Robot { run() {
  this.turnGunLeft(40);
  this.back(10);
  while (this.time < 20) this.doNothing();
  for (;;) {}
} }`

func TestAReplayFileIsPlayedAsItsBattleWas(t *testing.T) {
	owner := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	stranger := owner.Guest()
	bots := []string{owner.Upload("troubled", troubledBot), "sample/walls", "sample/spinner"}
	link := owner.Play(e2e.JSON{"bots": bots, "rounds": 2, "seed": 1, "fuelPerTick": 100_000}, 0)
	result, watch := owner.Result(link.ID), "/api/v1/watch/"+link.WatchToken
	post := func(route string, file []byte) e2e.Answer {
		answer, err := stranger.Send(http.MethodPost, "/api/v1/replays/"+route, "application/octet-stream", file)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
	file := owner.Get(watch + "/replay?logs=true").Body

	var outline frame.Outline
	var mine, public frame.Timeline
	post("outline", file).Decode(200, &outline)
	owner.Get(watch+"/timeline").Decode(200, &mine)
	stranger.Get(watch+"/timeline").Decode(200, &public)
	if seats := outline.Battle.Seats; !reflect.DeepEqual(outline.Result, result) ||
		!reflect.DeepEqual(outline.Timeline, mine) ||
		!seats[0].Open ||
		seats[1].Open {
		t.Errorf("the file's outline is not the battle's: %+v", outline.Battle)
	}
	if len(mine.Seats[0].Skips) == 0 || len(public.Seats[0].Skips) > 0 || len(public.Seats[0].Faults) != 2 {
		t.Errorf(
			"the owner has the skips %v; a stranger has %v, and the faults %v",
			mine.Seats[0].Skips,
			public.Seats[0].Skips,
			public.Seats[0].Faults,
		)
	}

	var frames []frame.Frame
	for len(frames) < result.Ticks {
		var message frame.FramesMessage
		post(fmt.Sprintf("frames?from=%d&to=%d", len(frames), len(frames)+700), file).Decode(200, &message)
		if message.Frames[0].Seq != len(frames) {
			t.Fatalf("asked for %d, and got %d", len(frames), message.Frames[0].Seq)
		}
		frames = append(frames, message.Frames...)
	}
	if len(mine.Seats[1].Hits)+len(mine.Seats[2].Hits) == 0 {
		t.Error("no hit is marked")
	}
	for seat, line := range mine.Seats {
		for i, energy := range line.Energy {
			if exact := frames[i*mine.Step].Tanks[seat].Energy; float64(energy) < exact || float64(energy) >= exact+1 {
				t.Fatalf("sample %d of seat %d is %d, for %v", i, seat, energy, exact)
			}
		}
		for _, seq := range line.Hits {
			if !slices.ContainsFunc(
				frames[seq].Impacts,
				func(i frame.Impact) bool { return i.Type == "bulletHitTank" && *i.Other == seat },
			) {
				t.Errorf("seat %d was not hit in frame %d", seat, seq)
			}
		}
	}

	orders := map[int]frame.Orders{}
	for _, f := range frames[:60] {
		if len(f.Private) > 0 && f.Private[0].Orders != nil {
			orders[f.Tick] = *f.Private[0].Orders
		}
	}
	if want := map[int]frame.Orders{
		1: {TurnGun: new(-40.0)},
		2: {Ahead: new(-10.0)},
	}; !reflect.DeepEqual(
		orders,
		want,
	) {
		t.Errorf("the orders by tick are %+v", orders)
	}

	for says, bad := range map[string][]byte{
		"cut short": file[:len(file)/2], "not a gunheat replay": []byte("PK\x03\x04 a zip"), "it is empty": nil,
		"checksum is wrong": append(slices.Clone(file), 0), "up to 16 MiB": make([]byte, 16<<20+1),
	} {
		for _, route := range []string{"outline", "frames?to=1"} {
			if answer := post(route, bad); answer.Status/100 != 4 || !strings.Contains(string(answer.Body), says) {
				t.Errorf("%s should say %q: %d %s", route, says, answer.Status, answer.Body)
			}
		}
	}
}
