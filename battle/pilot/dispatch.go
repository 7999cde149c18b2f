package pilot

import "github.com/gunheat/gunheat/sdk/abi"

func (r *runtime) beginDispatch(top *routine) {
	r.queue.dropStale(r.tick)
	r.untested = r.queue.conditions
	top.stage = testingConditions
}

// deliver works through the queue, and returns the directive for the first event that the bot must
// handle, or else sleep. It looks only at the first event, so an old one of low priority holds back the rest.
func (r *runtime) deliver(top *routine) abi.Directive {
	for len(r.queue.events) > 0 {
		e := &r.queue.events[0]
		priority, kind := e.Priority, e.kind
		if priority == top.level && r.queue.isInterruptible(priority) {
			r.queue.setInterruptible(priority, false)
			return r.abort()
		}
		if priority <= top.level {
			break
		}
		r.sighting.tick = -1
		if kind == abi.ScannedRobot {
			r.sighting.tick, r.sighting.bearing = e.Tick, e.Bearing
		}
		if r.queue.listens(kind) && !e.stale(r.tick) {
			r.delivered = *e
			r.queue.removeFirst()
			return r.enter(kind, priority)
		}
		r.queue.removeFirst()
		r.queue.setInterruptible(priority, false)
	}
	return sleep
}
