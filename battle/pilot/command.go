package pilot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/sdk/abi"
)

// maxCommands is Robocode's limit for one tick. It catches a loop that forgot to call execute.
const maxCommands = 10_000

// carryOut does a request that does not wait.
func (p *Pilot) carryOut(b *block, r *request) {
	switch {
	case r.op == abi.Crash:
		p.instance.Fail(faultError(p.reportedFault(b, r)))
	case r.op == abi.Listen:
		p.queue.handled = uint32(whole(r.value))
	case r.op >= abi.ParseColor:
		p.show(b, r)
	case r.op >= abi.GetName:
		p.lookUp(b, r)
	case !p.ready || p.top().stage == aborted:
		// Languages differ in what they run while unwinding, so none of it may count.
		b.words[abi.Answer] = 0
	case r.op >= abi.Broadcast:
		b.words[abi.Answer] = oneIf(p.send(b, r))
	case r.op >= abi.SetInterruptible:
		p.manageEvents(b, r)
	default:
		p.command(b, r)
	}
}

func (p *Pilot) command(b *block, r *request) {
	if p.commands++; p.commands >= maxCommands {
		p.instance.Fail(fmt.Errorf("the bot gave %d commands without letting a tick pass: a loop of set-calls must call execute", maxCommands))
	}
	h := &p.helm
	switch r.op {
	case abi.SetAhead:
		h.SetAhead(r.value)
	case abi.SetTurn:
		h.SetTurnRight(r.value)
	case abi.SetTurnGun:
		h.SetTurnGunRight(r.value)
	case abi.SetTurnRadar:
		h.SetTurnRadarRight(r.value)
	case abi.SetFire:
		p.fire(r.value)
	case abi.SetFireBullet:
		fired := p.fire(r.value)
		shot := h.Shot()
		b.answerBullet(&shot, fired)
	case abi.SetStop:
		h.Stop(r.value != 0)
	case abi.SetResume:
		h.Resume()
	case abi.SetMaxVelocity:
		h.SetMaxVelocity(r.value)
	case abi.SetMaxTurnRate:
		h.SetMaxTurnRate(r.value)
	case abi.SetAdjustGunForBody:
		h.SetAdjustGunForRobotTurn(r.value != 0)
	case abi.SetAdjustRadarForBody:
		h.SetAdjustRadarForRobotTurn(r.value != 0)
	case abi.SetAdjustRadarForGun:
		h.SetAdjustRadarForGunTurn(r.value != 0)
	}
}

// queueWorkFuel is for the requests that go through the whole queue, or all the conditions.
const queueWorkFuel = 5000

func (p *Pilot) manageEvents(b *block, r *request) {
	q := &p.queue
	switch r.op {
	case abi.SetInterruptible:
		q.setInterruptible(p.top().level, r.value != 0)
	case abi.SetEventPriority:
		if kind := p.eventType(r.earlier[0]); !q.setPriority(kind, whole(r.value)) {
			p.journal.notice(fmt.Sprintf("%sEvent is critical, so it keeps its priority", kind))
		}
	case abi.GetEventPriority:
		b.words[abi.Answer] = float64(q.priorities[p.eventType(r.value)])
	case abi.AddCondition:
		p.instance.Charge(queueWorkFuel)
		if !q.addCondition(r.earlier[0], whole(r.value)) {
			p.instance.Fail(fmt.Errorf("the bot added more than %d custom events: add each once, not on every tick", maxConditions))
		}
	case abi.RemoveCondition:
		p.instance.Charge(queueWorkFuel)
		q.removeCondition(r.value)
		// The bot may free it now, so it must not be tested again.
		p.untested = slices.DeleteFunc(slices.Clone(p.untested), func(c condition) bool { return c.id == r.value })
	case abi.PeekEvent:
		b.words[abi.Answer] = 0
		if i := whole(r.value); i >= 0 && i < len(q.events) {
			p.instance.Charge(int64(len(q.events[i].Text)) * textByteFuel)
			b.writeEvent(&q.events[i], &p.runtime)
			b.words[abi.Answer] = float64(q.events[i].kind)
		}
	case abi.ClearEvents:
		p.instance.Charge(queueWorkFuel)
		q.dropOrdinary()
	}
}

func (p *Pilot) eventType(value float64) abi.Directive {
	kind := abi.Directive(whole(value))
	if !kind.IsEvent() {
		p.breach("there is no type of event %d", int(kind))
	}
	return kind
}

func (p *Pilot) lookUp(b *block, r *request) {
	index := whole(r.value)
	answer := &b.words[abi.Answer]
	switch r.op {
	case abi.GetName:
		if index < 0 || index >= len(p.names) {
			p.breach("there is no seat %d", index)
		}
		b.writeText(p.names[index])
	case abi.GetTeammate:
		if *answer = -1; index >= 0 && index < len(p.teammates) {
			*answer = float64(p.teammates[index])
		}
	case abi.IsTeammate:
		name, _ := p.text(b)
		*answer = oneIf(slices.ContainsFunc(p.teammates, func(seat int) bool { return p.goesBy(seat, name) }))
	case abi.GetBullet:
		if *answer = 0; p.world != nil {
			p.instance.Charge(int64(len(p.world.Bullets)) * 10)
			if i := slices.IndexFunc(p.world.Bullets, func(f engine.FlyingBullet) bool { return f.Seat == p.seat && f.ID == index }); i >= 0 {
				b.answerBullet(&p.world.Bullets[i].Bullet, true)
			}
		}
	case abi.ReadData:
		name, _ := p.text(b)
		data, found := p.program.Data[path.Clean(strings.ReplaceAll(name, `\`, "/"))]
		if *answer = -1; found {
			length := copy(b.text[:], data[min(max(index, 0), len(data)):])
			*answer, b.words[abi.TextLength] = float64(len(data)), float64(length)
			p.instance.Charge(int64(length) * textByteFuel)
		}
	}
}

// text returns the request's text, or false if it was too long for the block.
func (p *Pilot) text(b *block) (string, bool) {
	text, fits := b.readText()
	p.instance.Charge(int64(len(text)) * textByteFuel)
	return string(text), fits
}
