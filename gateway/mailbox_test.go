package gateway_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

const echoBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() { this.sendToOwner("hello"); for (;;) this.turnGunRight(10); }
  onOwnerMessage(e) { this.sendToOwner(e.message); }
}`

// inbox gathers what comes on /ws/me.
type inbox struct {
	*e2e.Socket
	messages []store.Message
	marks    store.Mailbox
	answers  []string
}

func (i *inbox) until(t *testing.T, holds func() bool) {
	t.Helper()
	for quiet := 0; !holds(); quiet++ {
		var m struct {
			Type, ID string
			Status   int
			Messages []store.Message
			store.Mailbox
		}
		if err := json.Unmarshal(i.Next(), &m); err != nil || quiet > 30 {
			t.Fatalf("got no further than %+v and %q; close code %d", i.messages, i.answers, i.CloseCode)
		}
		if m.Type == "messages" {
			i.messages, i.marks = append(i.messages, m.Messages...), m.Mailbox
		} else {
			i.answers = append(i.answers, fmt.Sprint(m.Type, " ", m.ID, " ", m.Status))
		}
	}
}

func summaries(messages []store.Message) (lines []string) {
	for _, m := range messages {
		switch {
		case m.Text != nil:
			m.Type += " " + *m.Text
		case m.Data != nil:
			m.Type += " data " + string(m.Data)
		}
		lines = append(lines, fmt.Sprint(m.Seq, " ", m.Type))
	}
	return lines
}

func TestOwnerAndBotTalkThroughAnyGateway(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		owner := local.Gateway().Guest()
		elsewhere, challenger := owner.Through(local.Gateway()), owner.Guest()
		local.Worker()
		first := &inbox{Socket: owner.Open("/ws/me")}
		battle := challenger.Play(
			e2e.JSON{"bots": []string{"sample/duck", owner.Upload("echo", echoBot)}, "rounds": 1},
			20,
		)
		first.until(t, func() bool { return len(first.messages) == 2 })

		longest := strings.Repeat("\x01", pilot.MaxOwnerMessageBytes)
		for _, send := range []e2e.JSON{
			{"id": "a", "text": "Zoë <b>"}, {"id": "a", "text": "Zoë <b>"}, {"id": "a", "text": "other"}, {"id": "b", "data": e2e.JSON{"x": 1}},
			{"id": "c", "text": longest + "x"}, {"id": "d", "text": "x", "seat": 0}, {"id": "e"}, {"id": "f", "text": 1},
		} {
			send["type"], send["battle"] = "send", battle.ID
			first.Send(send)
		}
		want := []string{
			"ack a 0",
			"ack a 0",
			"refused a 409",
			"ack b 0",
			"refused c 422",
			"refused d 403",
			"refused e 422",
			"refused f 400",
		}
		if first.until(t, func() bool { return len(first.answers) == len(want) }); !slices.Equal(first.answers, want) {
			t.Errorf("the answers are %q", first.answers)
		}

		// The laptop closes, and opens again at another gateway.
		first.Close()
		var receipt access.Receipt
		elsewhere.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/messages", e2e.JSON{"text": longest}).
			Decode(http.StatusOK, &receipt)
		second := &inbox{
			Socket:   elsewhere.Open(fmt.Sprint("/ws/me?after=", len(first.messages))),
			messages: first.messages,
		}
		second.until(t, func() bool { return len(second.messages) >= 5 })
		want = []string{
			"1 build",
			"2 message hello",
			"3 message Zoë <b>",
			`4 message data {"x":1}`,
			"5 message " + longest,
		}
		got := summaries(second.messages)
		if !slices.Equal(got, want) ||
			!slices.Equal(summaries(owner.Messages()), want) {
			t.Errorf("the mailbox is %.40q", got)
		}
		if m := second.messages[1]; m.Battle != battle.ID || *m.Seat != 1 || receipt.Seat != 1 ||
			len(challenger.Messages()) > 0 {
			t.Errorf(
				"the message is %+v, the receipt %+v, and the challenger has %+v",
				m,
				receipt,
				challenger.Messages(),
			)
		}
		for _, seq := range []int{99, 2} {
			owner.Call(http.MethodPut, "/api/v1/me/messages/read", e2e.JSON{"seq": seq}).
				Decode(http.StatusOK, &first.marks)
		}
		second.until(t, func() bool { return second.marks.Read > 0 })
		if first.marks != (store.Mailbox{Newest: 5, Read: 5}) {
			t.Errorf("the marks are %+v", first.marks)
		}
	})
}

func TestRankedBattleHasNoMessagesEitherWay(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	owner := local.Gateway().Guest()
	local.Worker()
	friendly := owner.Batch(e2e.JSON{"bots": []string{owner.Upload("echo", echoBot), "sample/duck"}, "rounds": 1, "inactivityTicks": 1})[0]
	owner.Result(friendly.ID)
	b, err := local.Store.Battle(t.Context(), friendly.ID)
	must(t, err)
	b.ID, b.Kind = "ranked", store.KindContest
	must(t, local.Store.AddBattles(t.Context(), []store.Battle{b}))
	answer := owner.Call(http.MethodPost, "/api/v1/battles/ranked/messages", e2e.JSON{"text": "left!"})
	if answer.Decode(http.StatusConflict, nil); !strings.Contains(string(answer.Body), "ranked") {
		t.Errorf("the refusal is %s", answer.Body)
	}
	owner.Result(b.ID)
	fromBot := slices.DeleteFunc(owner.Messages(), func(m store.Message) bool { return m.Type != "message" })
	if len(fromBot) != 1 || fromBot[0].Battle != friendly.ID {
		t.Errorf("the bot's messages are %+v", fromBot)
	}
}

func TestSuccessorKeepsAMessageThatOnlyTheLastChunkHas(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	owner := local.Gateway().Guest()
	var bot api.Bot
	owner.Put("echo", "bot.js", echoBot, false).Decode(http.StatusCreated, &bot)
	battle := owner.Play(e2e.JSON{"bots": []string{bot.ID, "sample/duck"}, "rounds": 1, "inactivityTicks": 1}, 0)

	// This stands in for a worker that died between storing a chunk and copying its input.
	publisher, err := local.NATS.Worker(bustest.Release).
		Publisher(t.Context(), job.Lease{Job: job.Job{Lane: job.Live, ID: battle.ID}})
	must(t, err)
	input := job.Input{OwnerMessage: job.OwnerMessage{Content: []byte("left!")}, SendID: "a", Frame: 1}
	frames := slices.Repeat([]bus.Frame{{Public: []byte("{}")}}, 3)
	must(t, publisher.Publish(t.Context(), bus.Chunk{Frames: frames, Inputs: []job.Input{input}}))
	local.Worker()
	owner.Result(battle.ID)

	var receipt access.Receipt
	owner.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/messages", e2e.JSON{"id": "a", "text": "left!"}).
		Decode(http.StatusOK, &receipt)
	want := []string{"1 build", "2 message hello", "3 message left!", "4 result"}
	if got := summaries(owner.Messages()); receipt.Frame != 1 || !slices.Equal(got, want) {
		t.Errorf("the receipt is %+v, and the mailbox %q", receipt, got)
	}
}
