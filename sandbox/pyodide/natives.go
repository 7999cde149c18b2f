package pyodide

import "github.com/gunheat/gunheat/sandbox"

// C leaves the first kilobyte unused, so it can hold these.
const (
	// blockSlot is where a snapshot notes the block's address.
	blockSlot = 16
	valueSlot = 24
	// methodTable has a PyMethodDef for each native.
	methodTable, methodBytes = 32, 16
)

// requestImport is reused for Config.Request. It has the right type, and the patched module has no other use for it.
const requestImport = "_dlsym_js"

// firstNative is the pointer after the table that Pyodide has.
const firstNative = 8733

// layout is what the natives know of the pinned build, besides its exports.
var layout = map[string]int64{
	"$block": blockSlot, "$value": valueSlot, "$badValue": sandbox.BadValue, "$refused": sandbox.Refused,
	"$requestMethod": methodTable, "$readPointer": firstNative + 1,
	"$object.type": 4, "$object.headerBytes": 8, "$type.objectBytes": 16,
	"$getterBytes": 20, "$getter.name": 0, "$getter.get": 4, "$getter.closure": 16,
}

// The ways that Python passes a C function its arguments, after self: a single one, or their address and count.
const oneArgument, argumentList = 0x08, 0x80

// native is a function in C's terms that the patch adds. In Python, each would cost much more fuel.
// All its parameters and locals are 32 bits. One with a name is in the module _host.
type native struct {
	name           string
	flags          uint32
	params, locals int
	code           string
}

var natives = []native{
	// This is the function that requester returns. Its self is the refuse function.
	{"", argumentList, 3, 0, `
		i32.const $value  local.get 1  i32.load 4  call $PyFloat_AsDouble  f64.store 0
		call $PyErr_Occurred
		if
			call $PyErr_Clear  i32.const $badValue  i32.const 0  i32.const 0  call $_dlsym_js  drop
			local.get 0  local.get 1  i32.load 4  call $PyObject_CallOneArg  return
		end
		local.get 1  i32.load 0  call $PyLong_AsLong  i32.const 0  i32.const 0  call $_dlsym_js
		local.tee 2  i32.const $refused  i32.eq
		if  local.get 0  call $PyObject_CallNoArgs  return  end
		local.get 2  call $PyLong_FromLong
	end`},
	// This is the getter of reader's descriptors. It is given the object and the word's address.
	{"", 0, 2, 0, `local.get 1  f64.load 0  call $PyFloat_FromDouble  end`},
	{"requester", oneArgument, 2, 0, `i32.const $requestMethod  local.get 1  call $PyCFunction_New  end`},
	{"reader", argumentList, 3, 0, `
		i32.const 1  i32.const $getterBytes  call $calloc  local.tee 2
		local.get 1  i32.load 4  call $PyUnicode_AsUTF8  i32.store $getter.name
		local.get 2  i32.const $readPointer  i32.store $getter.get
		local.get 2
		local.get 1  i32.load 8  call $PyLong_AsLong  i32.const 3  i32.shl  i32.const $block  i32.load 0  i32.add
		i32.store $getter.closure
		local.get 1  i32.load 0  local.get 2  call $PyDescr_NewGetSet
	end`},
	{"record", oneArgument, 2, 3, `
		local.get 1  i32.load $object.type  local.tee 2  i32.const 0  call $PyType_GenericAlloc  local.tee 0
		i32.eqz  if  i32.const 0  return  end
		local.get 2  i32.load $type.objectBytes  local.set 2
		loop  ;; over the slots, from the last; local 2 is one's offset
			local.get 0  local.get 2  i32.const 4  i32.sub  local.tee 2  i32.add
			local.get 1  local.get 2  i32.add  i32.load 0  call $PyLong_AsLong  i32.const 3  i32.shl  local.set 4
			block
				local.get 4  i32.const 0  i32.gt_s
				if  i32.const $block  i32.load 0  local.get 4  i32.add  f64.load 0  call $PyFloat_FromDouble  local.set 3  br 1  end
				i32.const $block  i32.load 0  local.get 4  i32.sub  f64.load 0  call $PyLong_FromDouble  local.set 3
			end
			local.get 3  i32.store 0
			local.get 3  i32.eqz  if  local.get 0  call $Py_DecRef  i32.const 0  return  end
			local.get 2  i32.const $object.headerBytes  i32.gt_s  br_if 0
		end
		local.get 0
	end`},
}

func defineHostModule(in *sandbox.Instance, blockBytes int) {
	const writable = 0x200
	module := in.Call("PyImport_AddModule", cString(in, "_host"))
	block := uint32(in.Call("calloc", 1, uint64(blockBytes)))
	putWords(in, blockSlot, block)
	in.Call(
		"PyObject_SetAttrString",
		module,
		cString(in, "block"),
		in.Call("PyMemoryView_FromMemory", uint64(block), uint64(blockBytes), writable),
	)
	for i, n := range natives {
		name, method := cString(in, n.name), uint32(methodTable+i*methodBytes)
		putWords(in, method, uint32(name), uint32(firstNative+i), n.flags)
		if n.name != "" {
			in.Call("PyObject_SetAttrString", module, name, in.Call("PyCFunction_New", uint64(method), 0))
		}
	}
}
