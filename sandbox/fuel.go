package sandbox

import "errors"

// LoadFuel is what an instance may spend, once, to load. Common libraries such as three or dateutil take a quarter of it.
const LoadFuel = 4_000_000_000

// bankTicks is how many ticks' fuel a bank holds: enough for a garbage collection of a large heap.
const bankTicks = 100

// sliceFuel is the most that a guest holds at once. Go cannot interrupt native code, so each
// garbage collection in this process waits for the guest to come back for more: 10 µs as a rule,
// and 0.5 ms at worst. The size of a slice does not change where a guest is suspended.
const sliceFuel = 50_000

// Bank is the fuel that a seat has saved. It starts full.
type Bank struct{ perTick, balance int64 }

// NewBank makes a bank that gains perTick on each tick.
func NewBank(perTick int64) *Bank { return &Bank{perTick, perTick * bankTicks} }

// Tick pays in one tick's fuel.
func (b *Bank) Tick() { b.balance = min(b.balance+b.perTick, b.perTick*bankTicks) }

// Balance is what to give to Resume. It is negative during a debt.
func (b *Bank) Balance() int64 { return b.balance }

// Settle sets the balance to the fuel that Resume left.
func (b *Bank) Settle(left int64) { b.balance = left }

var errTooDeep = errors.New("stack overflow: calls are nested too deeply, as in a recursion that never ends")

// Charge takes fuel for work that the host is about to do, and first suspends the guest for as
// long as it cannot pay. It is for use inside the coroutine.
func (in *Instance) Charge(fuel int64) {
	inHand := int64(in.inHand.Get()) - fuel
	in.inHand.Set(uint64(inHand))
	if inHand < 0 {
		in.refuel()
	}
}

// Fuel is what the guest can spend before it is suspended.
func (in *Instance) Fuel() int64 { return int64(in.inHand.Get()) + in.reserve }

// issue gives the guest one slice of the fuel, and keeps the rest in reserve.
func (in *Instance) issue(fuel int64) {
	slice := min(fuel, sliceFuel, in.fuelUntilTrace())
	in.issued = fuel
	in.inHand.Set(uint64(slice))
	in.reserve = fuel - slice
}

// check is called by the guest when its slice is spent or its calls are too deep.
func (in *Instance) check() {
	if int64(in.stack.Get()) < 0 {
		in.Fail(errTooDeep)
	}
	if !in.askForTrace() {
		in.refuel()
	}
}

// PauseWith has the instance call pause between two slices of fuel, however much fuel it has left. pause may wait,
// which the guest cannot notice. If it returns an error, the instance ends with that.
func (in *Instance) PauseWith(pause func() error) { in.pause = pause }

// refuel suspends the guest for as long as it is in debt, and then gives it its next slice.
func (in *Instance) refuel() {
	in.noteProgress()
	for in.Fuel() < 0 {
		in.park(OutOfFuel)
	}
	if in.pause != nil {
		if err := in.pause(); err != nil {
			panic(&ending{err})
		}
	}
	in.issue(in.Fuel())
}
