package pilot

import (
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/sdk/abi"
)

// beginCall begins a blocking call in the innermost routine, and returns the next directive.
func (r *runtime) beginCall(call abi.Op, value float64) abi.Directive {
	top := r.top()
	if top.stage == aborted {
		return abi.Abort
	}
	top.call = call
	top.stage = endingTick
	top.fired = false
	switch call {
	case abi.Ahead:
		r.helm.SetAhead(value)
	case abi.Turn:
		r.helm.SetTurnRight(value)
	case abi.TurnGun:
		r.helm.SetTurnGunRight(value)
	case abi.TurnRadar:
		r.helm.SetTurnRadarRight(value)
	case abi.Fire:
		top.fired = r.fire(value)
		if top.fired {
			top.shot = r.helm.Shot()
		}
	case abi.Stop:
		r.helm.Stop(value != 0)
	case abi.Resume:
		r.helm.Resume()
	case abi.Scan:
		r.helm.Scan()
		top.lentInterrupt = top.level == r.queue.priorities[abi.ScannedRobot]
		if top.lentInterrupt {
			top.wasInterruptible = r.queue.isInterruptible(top.level)
			r.queue.setInterruptible(top.level, true)
		}
	case abi.WaitFor:
		top.condition.id = value
		r.awaited, r.awaiting = value, true
	}
	return r.advance()
}

// remaining is how much a call has still to do. A handler shares these amounts with the call that it interrupts.
func remaining(r *engine.Remaining, call abi.Op) float64 {
	switch call {
	case abi.Ahead:
		return r.DistanceRemaining
	case abi.Turn:
		return r.TurnRemaining
	case abi.TurnGun:
		return r.GunTurnRemaining
	case abi.TurnRadar:
		return r.RadarTurnRemaining
	}
	return 0
}

func (r *runtime) finishCall(top *routine) abi.Directive {
	if top.lentInterrupt {
		r.queue.setInterruptible(top.level, top.wasInterruptible)
	}
	top.stage, top.lentInterrupt = running, false
	return abi.Return
}

// fire asks for a shot. A basic tank's goes straight at the tank that it has just scanned.
func (r *runtime) fire(power float64) bool {
	h := &r.helm
	if !h.SetFire(power) {
		return false
	}
	if !r.world.Tanks[r.seat].Advanced && r.sighting.tick == r.tick && h.GunHeading == h.RadarHeading {
		h.Assist(engine.WrapAbs(h.Heading + r.sighting.bearing))
	}
	return true
}
