package quickjs

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/gunheat/gunheat/sandbox"
)

var errOutOfMemory = errors.New("out of memory: a bot has 32 MiB")

// Value is a handle to a JavaScript value. The zero Value is undefined as a function's result.
type Value uint32

// VM is one running interpreter. All that it does is metered, so use it only in its instance's coroutine.
type VM struct {
	// Owner is Config.Owner.
	Owner any

	in        *sandbox.Instance
	request   sandbox.Request
	functions []Function
}

// Instance is the one that the VM runs in.
func (vm *VM) Instance() *sandbox.Instance { return vm.in }

func (vm *VM) context() uint64 { return uint64(vm.call("qjs_get_context_ptr")) }

// hold makes a handle for a value that a function of QuickJS's own returned.
func (vm *VM) hold(value uint64) Value {
	return Value(vm.store(binary.LittleEndian.AppendUint64(nil, value)))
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

// Get reads a property.
func (vm *VM) Get(object Value, name string) Value {
	return Value(vm.call("qjs_get_prop_string", uint64(object), uint64(vm.store([]byte(name)))))
}

// Set sets a property.
func (vm *VM) Set(object Value, name string, value Value) {
	vm.in.Call("qjs_set_prop_string", uint64(object), uint64(vm.store([]byte(name))), uint64(value))
}

// Number converts a value to a number.
func (vm *VM) Number(v Value) float64 {
	return math.Float64frombits(vm.in.Call("qjs_get_float64", uint64(v)))
}

// WithText calls use with a value as UTF-8. The text is in guest memory, and is valid only during the call.
func (vm *VM) WithText(v Value, use func(text []byte)) {
	address := vm.call("qjs_get_string_len", uint64(v), resultAddress)
	length := vm.returnedLength()
	vm.in.Charge(int64(length))
	use(vm.in.Bytes(address, length))
	vm.in.Call("qjs_free_cstring", uint64(address))
}

// Buffer returns where an ArrayBuffer's bytes are in guest memory.
func (vm *VM) Buffer(v Value) (address, length uint32) {
	address = vm.call("qjs_get_array_buffer", uint64(v), resultAddress)
	return address, vm.returnedLength()
}

func (vm *VM) returnedLength() uint32 {
	return binary.LittleEndian.Uint32(vm.in.Bytes(resultAddress, 4))
}

// Eval runs a script, which stack traces will name file.
func (vm *VM) Eval(code []byte, file string) (Value, error) {
	return vm.checked(vm.construct("qjs_eval", code, uint64(vm.store([]byte(file))), 0))
}

// Call calls a function with one argument.
func (vm *VM) Call(function, argument Value) (Value, error) {
	argv := vm.store(binary.LittleEndian.AppendUint32(nil, uint32(argument)))
	return vm.checked(
		Value(vm.call("qjs_call", uint64(function), uint64(vm.call("qjs_get_undefined")), 1, uint64(argv))),
	)
}

func (vm *VM) checked(result Value) (_ Value, err error) {
	if uint32(vm.in.Call("qjs_is_exception", uint64(result))) == 0 {
		return result, nil
	}
	vm.WithText(Value(vm.call("qjs_get_exception")), func(text []byte) { err = errors.New(string(text)) })
	return 0, err
}
