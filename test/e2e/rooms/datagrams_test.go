package rooms_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/pion/sctp"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/gateway/datagram"
	"github.com/gunheat/gunheat/gateway/datagram/datagramtest"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// answerTo makes an offer, and returns the answer's SDP.
func answerTo(m *e2e.Member, offer string) string {
	var answer struct{ Type, SDP string }
	m.Send(e2e.JSON{"type": "offer", "sdp": offer})
	m.Until("the offer is answered", func(s *e2e.Seen) bool {
		for _, text := range s.Messages {
			if json.Unmarshal(text, &answer) == nil && answer.Type == "answer" {
				return true
			}
		}
		return false
	})
	return answer.SDP
}

func openChannel(t *testing.T, m *e2e.Member) *sctp.Stream {
	browser := datagramtest.NewBrowser(t)
	stream, err := browser.Connect(t.Context(), answerTo(m, browser.Offer()))
	check(t, err)
	return stream
}

func sendDatagram(t *testing.T, stream *sctp.Stream, text string) {
	_, err := stream.Write([]byte(text))
	check(t, err)
}

func untilClosed(t *testing.T, stream *sctp.Stream) {
	t.Helper()
	// The gateway would end a silent channel by itself, but later than this.
	check(t, stream.SetReadDeadline(time.Now().Add(25*time.Second)))
	var err error
	for err == nil {
		_, err = stream.Read(make([]byte, datagram.MaxMessageBytes))
	}
	if strings.Contains(err.Error(), "deadline") {
		t.Error("the channel has outlived its socket")
	}
}

func TestAChannelHasItsSocketsLimitsAndEndsWithIt(t *testing.T) {
	t.Parallel()
	port, err := datagram.Listen("127.0.0.1:0")
	check(t, err)
	t.Cleanup(port.Close)
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	arena := local.Gateway(func(c *gateway.Config) { c.Datagrams.Port = port })
	hostUser := arena.Guest()
	id := hostUser.OpenRoom(quick(nil))
	host := hostUser.Join(id)

	guest := arena.Guest().Join(id)
	stream := openChannel(t, guest)
	const first = `{"n":1,"messages":[{"type":"ping","at":101}]}`
	sendDatagram(t, stream, `{"n":2,"seq":1,"messages":[{"type":"ping","at":102}]}`)
	sendDatagram(t, stream, first)
	sendDatagram(t, stream, first)
	overlapping := json.RawMessage(`[{"type":"ping","at":102},{"type":"ping","at":103}]`)
	guest.Send(e2e.JSON{"type": "packet", "seq": 1, "messages": overlapping})
	guest.Until("the last ping is answered", func(s *e2e.Seen) bool { return hasMessage(s, `"pong","at":103}`) })
	host.Do(room.Request{Type: "kick", Member: guest.Room().You})
	var pongs []float64
	for _, text := range endsWith(t, guest, room.CloseKicked).Messages {
		var packet struct{ Messages []room.PingMessage }
		check(t, json.Unmarshal(text, &packet))
		for _, pong := range packet.Messages {
			pongs = append(pongs, pong.At)
		}
	}
	if fmt.Sprint(pongs) != "[101 102 103]" {
		t.Errorf("the pongs were %v", pongs)
	}
	untilClosed(t, stream)

	flood := strings.Repeat(`{"type":"away"},`, 1000)
	for text, code := range map[string]int{
		`{"n":"one"}`:                               frame.CloseBadRequest,
		`{"messages":[{"type":"inputs"}]}`:          frame.CloseBadRequest,
		`{"messages":[{"type":"chat","text":"a"}]}`: frame.CloseBadRequest,
		`{"messages":[` + flood + `{}]}`:            room.CloseFlooding,
	} {
		m := arena.Guest().Join(id)
		stream := openChannel(t, m)
		sendDatagram(t, stream, text)
		endsWith(t, m, code)
		untilClosed(t, stream)
	}

	host.Send(e2e.JSON{"type": "offer", "sdp": "v=0"})
	endsWith(t, host, frame.CloseBadRequest)
	if sdp := answerTo(local.Gateway().Guest().Join(id), "v=0"); sdp != "" {
		t.Errorf("a gateway with no port answered %q", sdp)
	}
}
