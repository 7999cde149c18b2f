package guest

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/gunheat/gunheat/battle/pilot/abi"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sandbox/quickjs"
)

// locateFuel pays for mapping a stack trace, besides its length.
const locateFuel = 50_000

func (l *Loader) loadJavaScript(ctx context.Context, m *module.Module) (*Program, error) {
	interpreter, err := l.quickJS(ctx)
	if err != nil {
		return nil, err
	}
	sdk, err := javascriptSDK()
	if err != nil {
		return nil, err
	}
	places := newLocator(m.Scripts)
	start := func(host Host, seed [32]byte, output io.Writer) (*sandbox.Instance, error) {
		bot := &javascriptBot{module: m, places: places, host: host, output: output}
		return interpreter.Start(sandbox.Config{Seed: seed, Output: output, Host: &bot.vm}, func(in *sandbox.Instance) error {
			return bot.run(in, sdk, seed[:16])
		})
	}
	return &Program{m.Data, start, func() {}}, nil
}

// quickJS is loaded once, and kept for as long as the runtime.
func (l *Loader) quickJS(ctx context.Context) (*sandbox.Program, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.javascript == nil {
		wasm, err := l.interpreterFile(ctx, "quickjs.wasm")
		if err != nil {
			return nil, err
		}
		name := fmt.Sprintf("quickjs %x", sha256.Sum256(wasm))
		if l.javascript, err = l.Runtime.LoadNamed(name, quickjs.Profile, func() ([]byte, error) { return wasm, nil }); err != nil {
			return nil, fmt.Errorf("load QuickJS: %w", err)
		}
	}
	return l.javascript, nil
}

// javascriptBot is the host's side of sdk/javascript/host.ts.
type javascriptBot struct {
	vm     quickjs.VM
	in     *sandbox.Instance
	module *module.Module
	places *locator
	host   Host
	output io.Writer
	block  uint32
}

func (b *javascriptBot) run(in *sandbox.Instance, sdk, seed []byte) error {
	vm := &b.vm
	b.in = in
	vm.Init(in)
	scripts, err := b.compileScripts()
	if err != nil {
		return err
	}
	host, block := vm.NewObject(), vm.NewBuffer(make([]byte, abi.BlockBytes))
	b.block, _ = vm.Buffer(block)
	b.host.Attach(b.block)
	vm.Set(host, "block", block)
	vm.Set(host, "scripts", scripts)
	vm.Set(host, "entry", vm.NewString([]byte(b.module.Entry)))
	vm.Set(host, "seed", vm.NewBuffer(seed))
	vm.Set(host, "exchange", vm.NewFunction(0, b.exchange))
	vm.Set(host, "encode", vm.NewFunction(1, b.encode))
	vm.Set(host, "decode", vm.NewFunction(3, b.decode))
	vm.Set(host, "print", vm.NewFunction(1, b.print))
	vm.Set(host, "locate", vm.NewFunction(1, b.locate))
	boot, err := vm.Eval(sdk, sdkFile)
	if err == nil {
		_, err = vm.Call(boot, host)
	}
	return err
}

// compileScripts goes in a fixed order, as the order decides the fuel used and the memory's layout.
func (b *javascriptBot) compileScripts() (quickjs.Value, error) {
	scripts := b.vm.NewObject()
	for _, path := range slices.Sorted(maps.Keys(b.module.Scripts)) {
		script := b.module.Scripts[path]
		imports, err := json.Marshal(script.Imports)
		if err != nil {
			return 0, err
		}
		// The wrapper has a line to itself, which the locator allows for.
		code := fmt.Appendf(nil, "({imports:%s,run:function(exports,require,module){\n%s\n}})", imports, script.Code)
		compiled, err := b.vm.Eval(code, path)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", path, err)
		}
		b.vm.Set(scripts, path, compiled)
	}
	return scripts, nil
}

func (b *javascriptBot) exchange([]quickjs.Value) quickjs.Value {
	b.host.Exchange()
	return 0
}

func (b *javascriptBot) encode(args []quickjs.Value) quickjs.Value {
	b.vm.WithText(args[0], func(text []byte) {
		block := b.in.Bytes(b.block, abi.BlockBytes)
		copy(block[abi.TextStart:], text)
		binary.LittleEndian.PutUint64(block[8*abi.TextLength:], math.Float64bits(float64(len(text))))
	})
	return 0
}

func (b *javascriptBot) decode(args []quickjs.Value) quickjs.Value {
	address, size := b.vm.Buffer(args[0])
	start, length := b.vm.Number(args[1]), b.vm.Number(args[2])
	if !(start >= 0 && length >= 0 && start+length <= float64(size)) {
		return 0
	}
	// A copy, as making the string may move the guest's memory.
	return b.vm.NewString(slices.Clone(b.in.Bytes(address+uint32(start), uint32(length))))
}

func (b *javascriptBot) print(args []quickjs.Value) quickjs.Value {
	b.vm.WithText(args[0], func(text []byte) { _, _ = b.output.Write(text) })
	return 0
}

func (b *javascriptBot) locate(args []quickjs.Value) quickjs.Value {
	b.in.Charge(locateFuel)
	var trace string
	b.vm.WithText(args[0], func(stack []byte) { trace = b.places.rewrite(stack) })
	return b.vm.NewString([]byte(trace))
}
