package pilot

import (
	"fmt"
	"slices"
)

const (
	maxConditions = 64
	// Robocode has no limit, and many of its robots make a condition of every wave.
	maxJavaConditions = 10_000
	// conditionFuel is for copying each condition beyond maxConditions.
	conditionFuel = 40
)

func (p *Pilot) chargeForConditions() {
	beyond := max(len(p.queue.conditions)-maxConditions, 0)
	p.instance.Charge(queueWorkFuel + conditionFuel*int64(beyond))
}

func (p *Pilot) addCondition(id float64, priority int) {
	p.chargeForConditions()
	limit := maxConditions
	if p.isJava() {
		limit = maxJavaConditions
	}
	if len(p.queue.conditions) == limit {
		p.instance.Fail(fmt.Errorf("the bot added more than %d custom events: add each once, not on every tick", limit))
	}
	p.queue.addCondition(id, priority)
}

func (q *queue) addCondition(id float64, priority int) {
	q.conditions = append(slices.Clip(q.conditions), condition{id, min(max(priority, 0), maxPriority)})
}

func (p *Pilot) removeCondition(id float64) {
	p.chargeForConditions()
	q := &p.queue
	removed := func(c condition) bool { return c.id == id }
	if i := slices.IndexFunc(q.conditions, removed); i >= 0 {
		q.conditions = slices.Concat(q.conditions[:i], q.conditions[i+1:])
	}
	// Robocode finishes a tick's tests as it began them. A bot with no collector may free the
	// condition now, so it must not be tested again.
	if !p.isJava() {
		p.untested = slices.DeleteFunc(slices.Clone(p.untested), removed)
	}
}
