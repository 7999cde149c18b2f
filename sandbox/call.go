package sandbox

import (
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero/api"
)

// Control leaves a guest early by a panic in a host function. The engine recovers it and returns
// it as the call's error, and each Call on the way out panics again.
var errUnwind = errors.New("unwinding")

// failure is a panic that the innermost Call has yet to turn into a Trap.
type failure struct{ error }

// ending is a panic that ends the instance with err. The zero value comes from Close.
type ending struct{ err error }

func (*ending) Error() string { return "the instance has ended" }

// caller is one of the engine's call stacks. It serves one call at a time.
type caller struct {
	function api.Function
	values   []uint64
}

type callers struct{ free []caller }

// Call runs an exported function and returns its result, if it has one. It is for use inside the
// coroutine, host functions included. If the guest traps, the instance ends and Call does not return.
func (in *Instance) Call(export string, args ...uint64) uint64 {
	result, unwound := in.call(export, args)
	if unwound {
		panic(errUnwind)
	}
	return result
}

// Guard is a Call that Unwind can cut short.
func (in *Instance) Guard(export string, arg uint64) (unwound bool) {
	in.guards++
	_, unwound = in.call(export, []uint64{arg})
	in.guards--
	return unwound
}

// Unwind abandons the guest's calls back to the innermost Guard. It is for use in a host function.
func (in *Instance) Unwind() {
	if in.guards == 0 {
		in.Fail(errors.New("there is no call to unwind"))
	}
	panic(errUnwind)
}

// Fail ends the instance with a Trap whose cause is err. It is for use inside the coroutine, and does not return.
func (in *Instance) Fail(err error) { panic(failure{err}) }

func (in *Instance) call(export string, args []uint64) (result uint64, unwound bool) {
	pool := in.callers[export]
	if pool == nil {
		pool = &callers{}
		in.callers[export] = pool
	}
	var c caller
	if last := len(pool.free) - 1; last >= 0 {
		c, pool.free = pool.free[last], pool.free[:last]
	} else {
		c = in.newCaller(export)
	}
	clear(c.values)
	copy(c.values, args)

	// Each nested call has its own native stack, which never shrinks. So each gets a little less depth
	// than the one before, which bounds both their total size and their number.
	stack := int64(in.stack.Get())
	in.nested++
	if in.nested > 1 {
		in.stack.Set(uint64(stack - stack/16 - 16))
	}
	err := c.function.CallWithStack(&in.ctx, c.values)
	in.nested--
	in.stack.Set(uint64(stack))
	pool.free = append(pool.free, c)

	if err == nil {
		return c.values[0], false
	}
	if errors.Is(err, errUnwind) {
		return 0, true
	}
	end, ok := errors.AsType[*ending](err)
	if !ok {
		end = &ending{newTrap(err, &in.program.symbols)}
	}
	panic(end)
}

func (in *Instance) newCaller(export string) caller {
	signature, ok := in.program.exports[export]
	if !ok {
		in.Fail(fmt.Errorf("the module does not export the function %q", export))
	}
	return caller{in.module.ExportedFunction(export), make([]uint64, max(len(signature.Params), 1))}
}

// finish recovers the panic that ends an instance. Any other panic is a bug of ours, and is passed on.
func (in *Instance) finish() {
	switch cause := recover().(type) {
	case nil:
	case *ending:
		in.err = in.memory.explain(cause.err)
	case failure:
		in.err = &Trap{Cause: cause.error}
	default:
		panic(cause)
	}
}
