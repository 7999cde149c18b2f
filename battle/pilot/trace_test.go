package pilot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/trace"
	"github.com/gunheat/gunheat/sdk/abi"
)

var blockingCalls = map[string]abi.Op{
	"ahead": abi.Ahead, "turnRight": abi.Turn, "turnGunRight": abi.TurnGun, "turnRadarRight": abi.TurnRadar,
	"fire": abi.Fire, "scan": abi.Scan, "stop": abi.Stop, "resume": abi.Resume, "doNothing": abi.Execute,
}

// actor plays a recorded bot: it makes the recorded calls, and expects each marker in its place.
type actor struct {
	runtime
	calls  []trace.Call
	events []trace.Event
}

func (a *actor) expect(marker string) (trace.Call, error) {
	if len(a.calls) == 0 || a.calls[0].Name() != marker {
		return nil, fmt.Errorf("the runtime's next step is %q, and Robocode's were %v", marker, a.calls)
	}
	call := a.calls[0]
	a.calls = a.calls[1:]
	return call, nil
}

// act follows the directives of one tick.
func (a *actor) act(directive abi.Directive) (err error) {
	for directive != sleep && err == nil {
		switch directive {
		case abi.Create:
			a.queue.handled = 1<<abi.Directives - 1<<abi.Status
			directive = a.leave(false)
			continue
		case abi.Test:
			// A timer's id is its period.
			directive = a.leave(a.tick%int(a.top().condition.id) == 0)
			continue
		case abi.Abort:
			if a.top().kind != abi.Run {
				_, err = a.expect("abort")
			}
			directive = a.leave(false)
			continue
		case abi.Return:
			_, err = a.expect("return")
		case abi.Run:
		default:
			err = a.enterHandler()
		}
		if err == nil {
			directive, err = a.makeCalls()
		}
	}
	if err == nil && len(a.calls) > 0 {
		return fmt.Errorf("the runtime is waiting, and Robocode went on with %v", a.calls)
	}
	return err
}

func (a *actor) enterHandler() error {
	marker, err := a.expect("enter")
	if err != nil {
		return fmt.Errorf("%v: %w", a.delivered.kind, err)
	}
	got, want := a.delivered.Event, a.events[int(marker.Float(1))]
	got.Priority = want.Priority
	got.RestX, got.RestY = 0, 0 // Robocode's events do not have these.
	switch got.Type {
	case engine.Status, engine.Custom:
		got.Seat = engine.NoSeat
		others := a.queue.statuses[got.Tick%2].others
		if got.Type == engine.Status && others != want.Others || int(a.delivered.condition) != want.Period {
			return fmt.Errorf("handling %+v with %d others, want %+v", a.delivered, others, want)
		}
	}
	if !trace.Identical(got, want.Event) {
		return fmt.Errorf("handling %+v, want %+v", got, want.Event)
	}
	return nil
}

// makeCalls runs the innermost routine until it blocks or returns.
func (a *actor) makeCalls() (abi.Directive, error) {
	for len(a.calls) > 0 {
		call := a.calls[0]
		a.calls = a.calls[1:]
		switch call.Name() {
		case "leave":
			return a.leave(false), nil
		case "setInterruptible":
			a.queue.setInterruptible(a.top().level, call.Bool(1))
		case "addTimer":
			a.queue.addCondition(call.Float(1), int(call.Float(2)))
		case "setEventPriority":
			kind := slices.IndexFunc(
				kindOf[:],
				func(d abi.Directive) bool { return d.String() == strings.TrimSuffix(call.Text(1), "Event") },
			)
			a.queue.setPriority(kindOf[kind], int(call.Float(2)))
		default:
			op, blocks := blockingCalls[call.Name()]
			switch {
			case !blocks:
				return 0, fmt.Errorf("the runtime is running a routine, and Robocode had %v", call)
			case op == abi.Stop:
				return a.beginCall(op, oneIf(call.Bool(1))), nil
			case len(call) > 1:
				return a.beginCall(op, call.Float(1)), nil
			}
			return a.beginCall(op, 0), nil
		}
		if _, err := a.expect("return"); err != nil {
			return 0, err
		}
	}
	if a.top().kind != abi.Run {
		return 0, fmt.Errorf("the runtime is in the handler for %v, and Robocode was not", a.top().kind)
	}
	return a.leave(false), nil
}

// The blocking bots' orders come from the runtime, never from the trace.
func TestTraceCalls(t *testing.T) {
	trace.Each(t, func(t *testing.T, recorded *trace.Trace) {
		w := engine.New(recorded.Setup)
		orders, actors := make([]engine.Orders, len(w.Tanks)), make([]actor, len(w.Tanks))
		for seat := range actors {
			actors[seat].runtime = runtime{world: w, seat: seat, orders: &orders[seat], queue: newQueue()}
		}
		for _, round := range recorded.Rounds {
			w.StartRound(round.Starts)
			for _, turn := range round.Turns {
				if turn.Number > 0 {
					giveRecordedOrders(actors, &turn, recorded.Blocking)
					w.Step(orders, turn.Order)
				}
				if err := turn.Differs(w); err != nil {
					t.Fatalf("round %d, turn %d: %v", w.Round, w.Tick, err)
				}
				for seat := range actors {
					if err := actors[seat].follow(&turn, recorded.Blocking[seat]); err != nil {
						t.Fatalf("round %d, turn %d, seat %d: %v", w.Round, w.Tick, seat, err)
					}
				}
			}
		}
	})
}

func giveRecordedOrders(actors []actor, turn *trace.Turn, blocking []bool) {
	for seat := range actors {
		switch a := &actors[seat]; {
		case !blocking[seat]:
			a.observe()
			for _, command := range turn.Commands[seat] {
				command.Give(&a.helm)
			}
			a.helm.HandIn(a.orders)
		case !a.handedIn:
			*a.orders = engine.Orders{}
		}
	}
}

func (a *actor) follow(turn *trace.Turn, blocking bool) error {
	if !blocking {
		if turn.Number == 0 {
			a.helm.Reset()
		}
		return nil
	}
	a.calls, a.events = turn.Calls[a.seat], turn.Events[a.seat]
	if turn.Number == 0 {
		return a.act(a.startRound())
	}
	return a.act(a.afterTick())
}
