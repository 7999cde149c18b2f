// Package quickjs runs the QuickJS interpreter, as built by the quickjs-wasi package, in the sandbox.
// A library is loaded into it once, and every instance starts from a snapshot of the result.
package quickjs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// adapterVersion changes whenever this package's Go code changes the patched module or the snapshot.
const adapterVersion = 2

// stackBytes makes QuickJS throw a RangeError, which a bot can catch, before the sandbox's own limit traps.
const stackBytes = 256 << 10

// Library is a script whose value is a function. That is called with the host object, which has:
//
//	block               an ArrayBuffer that the host shares, read as 64-bit floats by the next two
//	reader(word)        makes a getter for one word
//	record(template)    makes an object like the template, whose fields each give the word to take
//	request(op, value)  calls Config.Request
//
// and the Functions too.
type Library struct {
	// File is its name in stack traces.
	File       string
	Script     []byte
	BlockBytes int
	Functions  []Function
}

// Function is a host function.
type Function struct {
	Name  string
	Arity uint32
	// Call's arguments are valid only until it returns. The interpreter takes ownership of its result.
	Call func(vm *VM, args []Value) Value
}

// Interpreter is QuickJS, ready to be started any number of times. It is safe for concurrent use.
type Interpreter struct {
	program  *sandbox.Program
	snapshot *sandbox.Snapshot
	library  Library
}

// Config is one instance's world.
type Config struct {
	Seed   [32]byte
	Output io.Writer
	// Request answers the host object's request, and Owner is for the library's functions.
	Request sandbox.Request
	Owner   any
}

var profile = &sandbox.Profile{
	Limits: meter.InterpreterLimits,
	Shown:  &shownCounter,
	Imports: []sandbox.Import{
		{Module: "env", Name: "host_call", Params: words(5), Results: words(1), Call: hostCall},
		{Module: "env", Name: requestImport, Params: words(2), Results: words(1), Call: request},
		// Every bot lives in UTC.
		{
			Module:  "env",
			Name:    "host_get_timezone_offset",
			Params:  words(2),
			Results: words(1),
			Call:    func(_ *sandbox.Instance, stack []uint64) { stack[0] = 0 },
		},
	},
}

func words(n int) []sandbox.ValueType { return slices.Repeat([]sandbox.ValueType{sandbox.I32}, n) }

// Load prepares QuickJS from quickjs.wasm. Later calls on a machine find the work in the runtime's cache.
func Load(runtime *sandbox.Runtime, readModule func() ([]byte, error), library Library) (*Interpreter, error) {
	program, err := runtime.LoadNamed(
		fmt.Sprint(pinnedHash, adapterVersion, natives, layout, shownCounter),
		profile,
		func() ([]byte, error) {
			original, err := readModule()
			if err != nil {
				return nil, err
			}
			return patch(original)
		},
	)
	if err != nil {
		return nil, fmt.Errorf("compile QuickJS: %w", err)
	}
	library.Functions = append(slices.Clip(library.Functions), Function{"reader", 1, newReader})
	p := &Interpreter{program: program, library: library}
	inputs := fmt.Appendln(slices.Clip(library.Script), library.File, library.BlockBytes)
	for _, f := range library.Functions {
		inputs = fmt.Appendln(inputs, f.Name)
	}
	p.snapshot, err = program.Snapshot(string(inputs), func() ([]byte, error) {
		original, err := readModule()
		if err != nil {
			return nil, err
		}
		return p.boot(original)
	})
	if err != nil {
		program.Release()
		return nil, fmt.Errorf("start QuickJS: %w", err)
	}
	return p, nil
}

// boot starts QuickJS from nothing, runs the library, and returns the memory.
func (p *Interpreter) boot(original []byte) ([]byte, error) {
	vm := &VM{functions: p.library.Functions}
	in, err := p.program.Start(sandbox.Config{Host: vm, Bare: true}, func(in *sandbox.Instance) error {
		vm.in = in
		if err := wasm.WriteData(original, in.Memory()); err != nil {
			return err
		}
		in.Call("_initialize")
		in.Call("qjs_init")
		in.Call("qjs_set_max_stack_size", stackBytes)
		host := vm.newHost(p.library)
		binary.LittleEndian.PutUint32(in.Bytes(hostAddress, 4), uint32(host))
		main, err := vm.Eval(p.library.Script, p.library.File)
		if err == nil {
			_, err = vm.Call(main, host)
		}
		// Each instance would otherwise collect the same garbage.
		in.Call("qjs_run_gc")
		return err
	})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if _, stop := in.Resume(sandbox.LoadFuel); stop != sandbox.Ended || in.Err() != nil {
		return nil, errors.Join(in.Err(), fmt.Errorf("the library %v", stop))
	}
	return slices.Clone(in.Memory()), nil
}

func (vm *VM) newHost(library Library) Value {
	const plainCall = 0
	host := vm.NewObject()
	vm.Set(
		host,
		"block",
		vm.hold(vm.in.Call("JS_NewArrayBuffer", vm.context(), blockAddress, uint64(library.BlockBytes))),
	)
	vm.Set(host, "request", vm.newNative(requestPointer, 2, plainCall, 0))
	vm.Set(host, "record", vm.newNative(recordPointer, 1, plainCall, 0))
	for i, f := range library.Functions {
		// Its one-letter name tells hostCall which it is.
		vm.Set(host, f.Name, vm.construct("qjs_new_host_function", []byte{'A' + byte(i)}, 0))
	}
	return host
}

func newReader(vm *VM, args []Value) Value {
	const getterWithNumber = 10
	return vm.newNative(readerPointer, 0, getterWithNumber, uint64(vm.Number(args[0])))
}

func (vm *VM) newNative(pointer, arity, convention, number uint64) Value {
	return vm.hold(
		vm.in.Call("JS_NewCFunction2", vm.context(), pointer, uint64(vm.store(nil)), arity, convention, number),
	)
}

// Start makes an instance that runs main, and ends when that does. Main gets the host object, and the block's address.
func (p *Interpreter) Start(cfg Config, main func(vm *VM, host Value, block uint32) error) (*sandbox.Instance, error) {
	vm := &VM{Owner: cfg.Owner, request: cfg.Request, functions: p.library.Functions}
	return p.program.Start(
		sandbox.Config{Seed: cfg.Seed, Output: cfg.Output, Host: vm, Snapshot: p.snapshot},
		func(in *sandbox.Instance) error {
			vm.in = in
			return main(vm, Value(binary.LittleEndian.Uint32(in.Bytes(hostAddress, 4))), blockAddress)
		},
	)
}

func request(in *sandbox.Instance, stack []uint64) {
	value := math.Float64frombits(binary.LittleEndian.Uint64(in.Bytes(resultAddress, 8)))
	stack[0] = uint64(uint32(in.Host().(*VM).request(int32(stack[0]), value)))
}

// hostCall's arguments are the function's name and its length, this, and the count and address of its own arguments.
func hostCall(in *sandbox.Instance, stack []uint64) {
	vm := in.Host().(*VM)
	function := vm.functions[in.Bytes(uint32(stack[0]), 1)[0]-'A']
	if uint32(stack[3]) != function.Arity {
		in.Fail(errors.New("a host function was called with the wrong number of arguments"))
	}
	args := make([]Value, function.Arity)
	for i := range args {
		args[i] = Value(binary.LittleEndian.Uint32(in.Bytes(uint32(stack[4])+4*uint32(i), 4)))
	}
	stack[0] = uint64(function.Call(vm, args))
	if stack[0] == 0 {
		stack[0] = uint64(vm.call("qjs_get_undefined"))
	}
}
