package lane

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	step      = 5 * time.Millisecond
	roundTrip = 60 * time.Millisecond
)

// end is one of two lanes that talk to each other in simulated time.
type end struct {
	Lane
	t      *testing.T
	queued int
	// waits has, for each message that came, how long it took.
	waits              []time.Duration
	datagrams, sockets []flight
	overSocket         int
}

type flight struct {
	due    time.Time
	packet Packet
}

type stamped struct {
	Seq     int
	At      time.Time
	Padding string
}

func (e *end) say(now time.Time, padding int) {
	text, _ := json.Marshal(stamped{e.queued, now, strings.Repeat(".", padding)})
	e.Send(now, text)
	e.queued++
}

func (e *end) hear(now time.Time, messages []json.RawMessage, err error) {
	for _, text := range messages {
		var m stamped
		err = errors.Join(err, json.Unmarshal(text, &m))
		if m.Seq != len(e.waits) {
			e.t.Fatalf("message %d came in place of %d", m.Seq, len(e.waits))
		}
		e.waits = append(e.waits, now.Sub(m.At))
	}
	if err != nil {
		e.t.Fatal(err)
	}
}

// turn takes what has arrived and sends what is due. Datagrams are lost, doubled and reordered.
func (e *end) turn(now time.Time, other *end, random *rand.Rand, loss float64) {
	for len(e.sockets) > 0 && !e.sockets[0].due.After(now) {
		messages, err := e.FromSocket(e.sockets[0].packet)
		e.hear(now, messages, err)
		e.sockets = e.sockets[1:]
	}
	e.datagrams = slices.DeleteFunc(e.datagrams, func(f flight) bool {
		if f.due.After(now) {
			return false
		}
		messages, err := e.FromDatagram(now, f.packet)
		e.hear(now, messages, err)
		return true
	})
	datagrams, overSocket := e.Flush(now, roundTrip)
	if overSocket != nil {
		e.overSocket += len(overSocket.Messages)
		other.sockets = append(other.sockets, flight{now.Add(roundTrip / 2), *overSocket})
	}
	// A client probes while its datagrams fail.
	if !e.up && now.UnixMilli()%200 == 0 {
		e.sent++
		datagrams = append(datagrams, Packet{Number: e.sent, Heard: e.received, Probe: true})
	}
	for _, p := range datagrams {
		text, _ := json.Marshal(p)
		if len(p.Messages) > 1 && len(text) > packetBytes+100 {
			e.t.Fatalf("a packet of %d messages has %d bytes", len(p.Messages), len(text))
		}
		for copies := 1 + random.IntN(20)/19; copies > 0 && random.Float64() >= loss; copies-- {
			jitter := time.Duration(random.IntN(5)) * step
			other.datagrams = append(other.datagrams, flight{now.Add(roundTrip/2 + jitter), p})
		}
	}
}

type pair struct {
	a, b   *end
	now    time.Time
	random *rand.Rand
}

func newPair(t *testing.T) *pair {
	return &pair{&end{t: t}, &end{t: t}, time.Unix(0, 0), rand.New(rand.NewPCG(1, 2))}
}

// talk has each end send 50 messages a second, or none if padding is negative. Each way has its own loss.
func (p *pair) talk(duration time.Duration, padding int, lossThere, lossBack float64) {
	for range duration / step {
		p.now = p.now.Add(step)
		if padding >= 0 && p.now.UnixMilli()%20 == 0 {
			p.a.say(p.now, padding)
			p.b.say(p.now, padding)
		}
		p.a.turn(p.now, p.b, p.random, lossThere)
		p.b.turn(p.now, p.a, p.random, lossBack)
	}
}

func TestEveryMessageComesOnceInOrderAndSoon(t *testing.T) {
	for name, c := range map[string]struct {
		padding             int
		lossThere, lossBack float64
		// usual is the wait of 97 messages in 100, and socketShare the most that the socket may carry.
		usual       time.Duration
		socketShare float64
		up          bool
	}{
		"a little loss needs no socket":   {100, 0.05, 0.05, 75 * time.Millisecond, 0, true},
		"each message fills a packet":     {900, 0.05, 0.05, 75 * time.Millisecond, 0.02, true},
		"the socket mends heavy loss":     {900, 0.3, 0.3, 250 * time.Millisecond, 0.2, true},
		"large messages take the socket":  {5000, 0.05, 0.05, roundTrip / 2, 1, true},
		"datagrams stop":                  {100, 1, 1, 250 * time.Millisecond, 1, false},
		"datagrams stop in one direction": {100, 0, 1, 250 * time.Millisecond, 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPair(t)
			p.talk(time.Second, -1, 0, 0)
			p.talk(10*time.Second, c.padding, c.lossThere, c.lossBack)
			p.talk(time.Second, -1, c.lossThere, c.lossBack)
			for _, e := range []*end{p.a, p.b} {
				if len(e.waits) != 500 {
					t.Fatalf("%d of 500 messages came", len(e.waits))
				}
				slices.Sort(e.waits)
				usual, worst := e.waits[485], e.waits[499]
				if usual > c.usual || worst > roundTrip+grace+roundTrip/2+2*step {
					t.Errorf("most messages took up to %v, and one %v", usual, worst)
				}
				if e.up != c.up || float64(e.overSocket) > 500*c.socketShare {
					t.Errorf("up is %v, and the socket carried %d", e.up, e.overSocket)
				}
			}
		})
	}
}

func TestDatagramsAreUsedAgainOnceTheyWork(t *testing.T) {
	p := newPair(t)
	p.talk(time.Second, 0, 0, 0)
	p.talk(time.Second, 0, 1, 1)
	p.talk(time.Second, 0, 0, 0)
	before := p.a.overSocket
	p.talk(time.Second, 0, 0, 0)
	if before < 50 || p.a.overSocket != before {
		t.Errorf("the socket had carried %d messages, and then %d", before, p.a.overSocket)
	}

	p.talk(time.Second, -1, 0, 0)
	if _, needed := p.a.RetryIn(); needed {
		t.Error("an idle lane asks to be flushed")
	}
}

func TestOnlyAFencedMessageIsKeptFromDatagrams(t *testing.T) {
	var l Lane
	l.Fence()
	for _, want := range []int{0, 1} {
		l.Send(time.Time{}, []byte("1"))
		datagrams, overSocket := l.Flush(time.Time{}, roundTrip)
		if len(datagrams) != want || overSocket == nil {
			t.Errorf("got %v and %v, want %d datagrams and the socket", datagrams, overSocket, want)
		}
	}
}

func TestALooseMessageIsDroppedIfRepeatedOrOvertaken(t *testing.T) {
	var l Lane
	var got []string
	for _, number := range []int{1, 1, 3, 2, 4} {
		messages, _ := l.FromDatagram(time.Time{}, Packet{Number: number, Loose: []byte(strconv.Itoa(number))})
		for _, text := range messages {
			got = append(got, string(text))
		}
	}
	if !slices.Equal(got, []string{"1", "3", "4"}) {
		t.Errorf("got %v", got)
	}
}

func TestLittleWaitsBehindAMissingMessage(t *testing.T) {
	for name, p := range map[string]Packet{
		"far ahead":  {Seq: maxAhead, Messages: []json.RawMessage{[]byte("1")}},
		"many bytes": {Seq: 1, Messages: []json.RawMessage{make([]byte, maxHeldBytes+1)}},
	} {
		if _, err := new(Lane).FromSocket(p); !errors.Is(err, ErrTooFarAhead) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzPacket(f *testing.F) {
	f.Add(`{"n":1,"heard":9,"acked":9,"seq":0,"messages":[1,2],"loose":3,"probe":true}`)
	f.Add(`{"n":-1,"heard":-1,"acked":-9223372036854775808,"seq":9223372036854775807,"messages":[null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var p Packet
		if json.Unmarshal([]byte(text), &p) != nil {
			return
		}
		var l Lane
		l.Send(time.Time{}, []byte("1"))
		_, _ = l.FromDatagram(time.Time{}, p)
		if again, _ := l.FromDatagram(time.Time{}, p); len(again) > 0 {
			t.Errorf("a repeated packet gave %s", again)
		}
		l.Flush(time.Time{}, 0)
	})
}
