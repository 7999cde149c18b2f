package gunheat

import "slices"

// Condition is something for AddCustomEvent to test.
type Condition struct {
	Name string
	// Priority is from 0 to 99.
	Priority int
	// Test may not make a blocking call.
	Test func() bool
}

// NewCondition returns a condition with the usual priority, 80.
func NewCondition(name string, test func() bool) *Condition {
	return &Condition{Name: name, Priority: 80, Test: test}
}

// conditions holds those of this round. The host knows each by its index.
var conditions []*Condition

func (c *Condition) id() float64 {
	index := slices.Index(conditions, c)
	if index < 0 {
		index, conditions = len(conditions), append(conditions, c)
	}
	return float64(index)
}

// awaited holds the conditions of the WaitFor calls in progress, known by negative numbers.
var awaited []*Condition

func conditionWithID(id float64) *Condition {
	if id < 0 {
		return awaited[int(-id)-1]
	}
	return conditions[int(id)]
}

// AddCustomEvent has the condition tested on each tick of this round, raising a CustomEvent whenever
// it holds. A bot can have up to 64.
func (AdvancedRobot) AddCustomEvent(condition *Condition) {
	order(opArg, condition.id())
	order(opAddCondition, float64(condition.Priority))
}

// RemoveCustomEvent stops testing the condition.
func (AdvancedRobot) RemoveCustomEvent(condition *Condition) {
	order(opRemoveCondition, condition.id())
}

// WaitFor lets ticks pass, at least one, until the test returns true. It may not make a blocking call.
func (AdvancedRobot) WaitFor(test func() bool) {
	awaited = append(awaited, &Condition{Test: test})
	defer func() { awaited = awaited[:len(awaited)-1] }()
	wait(opWaitFor, -float64(len(awaited)))
}
