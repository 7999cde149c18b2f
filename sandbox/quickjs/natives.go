package quickjs

import (
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/meter/wasm"
)

// The stack grows down from 1 MiB and never gets far, so the lowest addresses are free for these.
const (
	// hostAddress holds the host object, for instances that start from the snapshot.
	hostAddress = 16
	// resultAddress is for a number or length that a C function returns through a pointer.
	resultAddress = 24
	fieldsAddress = 32
	blockAddress  = 1024
)

// layout is what the patch knows of the pinned build, besides its exports.
var layout = map[string]int64{
	"$result": resultAddress, "$fields": fieldsAddress, "$block": blockAddress, "$badValue": sandbox.BadValue,
	// A value is 64 bits: a tag above a pointer or an integer, or else a shifted float.
	"$exception": 6 << 32, "$firstCounted": -9 << 32,
	// A pointer's count of references is just below it.
	"$countBelow":      4,
	"$context.runtime": 8, "$object.shape": 12, "$object.values": 16, "$shape.size": 24, "$runtime.dumpFlags": 761,
	"$plainClass":            1,
	"$JS_NewObjectFromShape": 104,
}

// requestImport is reused for Config.Request. It has the right type, and QuickJS calls it only to load modules.
const requestImport = "host_module_load"

// native is a function in C's terms that the patch adds. In JavaScript, each would cost much more fuel.
type native struct {
	params, locals []byte
	code           string
}

// A C function of QuickJS takes the context, this, and the count and address of its arguments.
var cFunction = []byte{wasm.I32, wasm.I64, wasm.I32, wasm.I32}

// The natives' pointers follow the build's own table.
const (
	requestPointer = 533 + iota
	recordPointer
	readerPointer
)

var natives = []native{
	// request(op, value) leaves the value as a number at $result, and returns the host's answer to op.
	{cFunction, nil, `
		local.get 0  i32.const $result  local.get 3  i64.load 8  call $JS_ToFloat64
		if  i32.const $badValue  i32.const 0  call $host_module_load  drop  i64.const $exception  return  end
		local.get 3  i32.load 0  i32.const 0  call $host_module_load  i64.extend_i32_u
	end`},
	// record(template) makes an object like the template. Each field of that says which word of the block to take.
	{cFunction, []byte{wasm.I32, wasm.I32}, `
		local.get 3  i32.load 0  local.tee 3  i32.load $object.shape  local.tee 4
		i32.load $shape.size  i32.const 3  i32.shl  local.set 2
		loop  ;; over the fields, from the last; local 2 is one's offset
			local.get 2  i32.const 8  i32.sub  local.tee 2
			local.get 0
			local.get 3  i32.load $object.values  local.get 2  i32.add  i32.load 0
			i32.const 3  i32.shl  f64.load $block  call $JS_NewNumber
			i64.store $fields
			local.get 2  br_if 0
		end
		;; The new object takes a reference to the shape.
		local.get 4  i32.const $countBelow  i32.sub  local.tee 5  local.get 5  i32.load 0  i32.const 1  i32.add  i32.store 0
		local.get 0  local.get 4  i32.const $plainClass  i32.const $fields  call $JS_NewObjectFromShape
	end`},
	// A reader is a getter for one word of the block, which QuickJS passes after the context and this.
	{[]byte{wasm.I32, wasm.I64, wasm.I32}, nil, `
		local.get 0  local.get 2  i32.const 3  i32.shl  f64.load $block  call $JS_NewNumber
	end`},
}
