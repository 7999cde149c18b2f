package trace

import (
	"fmt"
	"math"

	"github.com/gunheat/gunheat/battle/engine"
)

// Call is a command, a call or a marker: its name, and then its arguments, which count from 1.
type Call []any

// Name is such as "setAhead", "ahead" or "return".
func (c Call) Name() string { return c.Text(0) }

// Text returns an argument that is a string.
func (c Call) Text(i int) string { return c[i].(string) }

// Bool returns an argument that is true or false.
func (c Call) Bool(i int) bool { return c[i].(bool) }

// Float returns an argument that is a number, perhaps an infinite one.
func (c Call) Float(i int) float64 {
	switch c[i] {
	case "Infinity":
		return math.Inf(1)
	case "-Infinity":
		return math.Inf(-1)
	}
	return c[i].(float64)
}

var commands = map[string]func(*engine.Helm, Call){
	"setAhead":                   func(h *engine.Helm, c Call) { h.SetAhead(c.Float(1)) },
	"setTurnRight":               func(h *engine.Helm, c Call) { h.SetTurnRight(c.Float(1)) },
	"setTurnGunRight":            func(h *engine.Helm, c Call) { h.SetTurnGunRight(c.Float(1)) },
	"setTurnRadarRight":          func(h *engine.Helm, c Call) { h.SetTurnRadarRight(c.Float(1)) },
	"setMaxVelocity":             func(h *engine.Helm, c Call) { h.SetMaxVelocity(c.Float(1)) },
	"setMaxTurnRate":             func(h *engine.Helm, c Call) { h.SetMaxTurnRate(c.Float(1)) },
	"setAdjustGunForRobotTurn":   func(h *engine.Helm, c Call) { h.SetAdjustGunForRobotTurn(c.Bool(1)) },
	"setAdjustRadarForRobotTurn": func(h *engine.Helm, c Call) { h.SetAdjustRadarForRobotTurn(c.Bool(1)) },
	"setAdjustRadarForGunTurn":   func(h *engine.Helm, c Call) { h.SetAdjustRadarForGunTurn(c.Bool(1)) },
	"setFire":                    func(h *engine.Helm, c Call) { h.SetFire(c.Float(1)) },
	"fireAssist":                 func(h *engine.Helm, c Call) { h.Assist(c.Float(1)) },
	"scan":                       func(h *engine.Helm, _ Call) { h.Scan() },
	"setStop":                    func(h *engine.Helm, c Call) { h.Stop(c.Bool(1)) },
	"setResume":                  func(h *engine.Helm, _ Call) { h.Resume() },
	"broadcastMessage":           func(h *engine.Helm, c Call) { h.Send(engine.Broadcast, c.Text(1)) },
	"sendMessage":                func(h *engine.Helm, c Call) { h.Send(int(c.Float(1)), c.Text(2)) },
}

// Give gives one of a turn's Commands to a helm.
func (c Call) Give(h *engine.Helm) {
	command, known := commands[c.Name()]
	if !known {
		panic(fmt.Sprintf("unknown command in a trace: %v", c))
	}
	command(h, c)
}
