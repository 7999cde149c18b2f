// Package quickjs drives the QuickJS interpreter, as built by the quickjs-wasi package, inside a
// sandbox instance. All that it does is metered, so use a VM only in its instance's coroutine.
package quickjs

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/meter"
)

// stackBytes makes QuickJS throw a RangeError, which a bot can catch, before the sandbox's own limit traps.
const stackBytes = 256 << 10

// Profile is how to load quickjs.wasm. An instance's Host must be its *VM.
var Profile = &sandbox.Profile{
	Limits: meter.InterpreterLimits,
	Imports: []sandbox.Import{
		{Module: "env", Name: "host_call", Params: words(5), Results: words(1), Call: hostCall},
		// Every bot lives in UTC.
		{Module: "env", Name: "host_get_timezone_offset", Params: words(2), Results: words(1), Call: func(_ *sandbox.Instance, stack []uint64) { stack[0] = 0 }},
	},
}

func words(n int) []sandbox.ValueType {
	types := make([]sandbox.ValueType, n)
	for i := range types {
		types[i] = sandbox.I32
	}
	return types
}

var errOutOfMemory = errors.New("out of memory: a bot has 32 MiB")

// Value is a handle to a JavaScript value. The zero Value is undefined as a function's result.
type Value uint32

// Function is a host function. Its arguments last only until it returns, and it gives its result away.
type Function func(args []Value) Value

type hostFunction struct {
	arity uint32
	call  Function
}

// VM is one interpreter.
type VM struct {
	in        *sandbox.Instance
	functions []hostFunction
	// length is four bytes of guest memory, for the exports that return one.
	length uint32
}

// Init starts the interpreter in its instance.
func (vm *VM) Init(in *sandbox.Instance) {
	vm.in = in
	in.Call("qjs_init")
	in.Call("qjs_set_max_stack_size", stackBytes)
	vm.length = vm.store(make([]byte, 4))
}

// hostCall's arguments are the function's name and its length, this, and the count and address of its own arguments.
func hostCall(in *sandbox.Instance, stack []uint64) {
	vm := in.Host().(*VM)
	function := vm.functions[in.Bytes(uint32(stack[0]), 1)[0]-'A']
	if uint32(stack[3]) != function.arity {
		in.Fail(errors.New("a host function was called with the wrong number of arguments"))
	}
	args := make([]Value, function.arity)
	for i := range args {
		args[i] = Value(binary.LittleEndian.Uint32(in.Bytes(uint32(stack[4])+4*uint32(i), 4)))
	}
	if stack[0] = uint64(function.call(args)); stack[0] == 0 {
		stack[0] = uint64(vm.call("qjs_get_undefined"))
	}
}

func (vm *VM) call(export string, args ...uint64) uint32 {
	result := uint32(vm.in.Call(export, args...))
	if result == 0 {
		vm.in.Fail(errOutOfMemory)
	}
	return result
}

// store copies data into the guest, with a zero byte after it.
func (vm *VM) store(data []byte) uint32 {
	address := vm.call("wasm_malloc", uint64(len(data)+1))
	vm.in.Charge(int64(len(data)) / 8)
	stored := vm.in.Bytes(address, uint32(len(data)+1))
	stored[copy(stored, data)] = 0
	return address
}

// construct passes data to an export that makes a value of it.
func (vm *VM) construct(export string, data []byte, more ...uint64) Value {
	address := vm.store(data)
	value := vm.call(export, append([]uint64{uint64(address), uint64(len(data))}, more...)...)
	vm.in.Call("wasm_free", uint64(address))
	return Value(value)
}

// NewString makes a string from UTF-8.
func (vm *VM) NewString(text []byte) Value { return vm.construct("qjs_new_string", text) }

// NewBuffer makes an ArrayBuffer that holds a copy of data.
func (vm *VM) NewBuffer(data []byte) Value { return vm.construct("qjs_new_array_buffer", data) }

// NewObject makes an empty object.
func (vm *VM) NewObject() Value { return Value(vm.call("qjs_new_object")) }

// NewFunction makes a function that calls the host. Its one-letter name says which.
func (vm *VM) NewFunction(arity uint32, f Function) Value {
	vm.functions = append(vm.functions, hostFunction{arity, f})
	return vm.construct("qjs_new_host_function", []byte{'A' + byte(len(vm.functions)-1)}, 0)
}

// Set sets a property.
func (vm *VM) Set(object Value, name string, value Value) {
	vm.in.Call("qjs_set_prop_string", uint64(object), uint64(vm.store([]byte(name))), uint64(value))
}

// Number converts a value to a number.
func (vm *VM) Number(v Value) float64 {
	return math.Float64frombits(vm.in.Call("qjs_get_float64", uint64(v)))
}

// WithText shows use a value as UTF-8, in guest memory.
func (vm *VM) WithText(v Value, use func(text []byte)) {
	address := vm.call("qjs_get_string_len", uint64(v), uint64(vm.length))
	length := vm.returnedLength()
	vm.in.Charge(int64(length))
	use(vm.in.Bytes(address, length))
	vm.in.Call("qjs_free_cstring", uint64(address))
}

// Buffer returns where an ArrayBuffer's bytes are in guest memory.
func (vm *VM) Buffer(v Value) (address, length uint32) {
	address = vm.call("qjs_get_array_buffer", uint64(v), uint64(vm.length))
	return address, vm.returnedLength()
}

func (vm *VM) returnedLength() uint32 { return binary.LittleEndian.Uint32(vm.in.Bytes(vm.length, 4)) }

// Eval runs a script, which stack traces will name file.
func (vm *VM) Eval(code []byte, file string) (Value, error) {
	return vm.checked(vm.construct("qjs_eval", code, uint64(vm.store([]byte(file))), 0))
}

// Call calls a function with one argument.
func (vm *VM) Call(function, argument Value) (Value, error) {
	argv := vm.store(binary.LittleEndian.AppendUint32(nil, uint32(argument)))
	return vm.checked(Value(vm.call("qjs_call", uint64(function), uint64(vm.call("qjs_get_undefined")), 1, uint64(argv))))
}

func (vm *VM) checked(result Value) (_ Value, err error) {
	if uint32(vm.in.Call("qjs_is_exception", uint64(result))) == 0 {
		return result, nil
	}
	vm.WithText(Value(vm.call("qjs_get_exception")), func(text []byte) { err = errors.New(string(text)) })
	return 0, err
}
