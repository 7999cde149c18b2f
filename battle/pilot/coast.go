package pilot

import "github.com/gunheat/gunheat/sdk/abi"

// On most ticks a bot is in the middle of a call such as ahead, and senses nothing. The runtime
// would go through all its stages and end where it began, so it skips them. That is called coasting.

// mayCoast checks the conditions for coasting that only the bot's own work can change.
func (r *runtime) mayCoast(top *routine) bool {
	q := &r.queue
	nothingToRun := q.idle(top.level) && !q.listens(abi.Paint) && !r.awaiting
	return r.phase == playing && nothingToRun && !q.interruptible[maxPriority]
}

// callGoesOn checks the conditions for coasting that depend on the tick just played.
func (r *runtime) callGoesOn(top *routine) bool {
	unfinished := len(r.stack) == 1 || remaining(&r.world.Tanks[r.seat].Remaining, top.call) != 0
	return unfinished && len(r.queue.fromOwner) == 0 && !r.world.Halted(r.seat)
}
