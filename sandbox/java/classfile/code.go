package classfile

// maxCodeBytes is the JVM's own limit on a method.
const maxCodeBytes = 65535

// positions turns offsets in a method's bytes into the indices of its instructions.
type positions map[int]int

func (p positions) index(offset int) int {
	index, ok := p[offset]
	if !ok {
		panic(damaged("no instruction begins at offset %d", offset))
	}
	return index
}

func decodeCode(attribute []byte, pool *pool) (code *Code, err error) {
	defer recoverDamage(&err)
	r := &reader{attribute}
	r.bytes(4) // the sizes of the stack and the locals
	bytecode := r.bytes(r.s32())
	if len(bytecode) == 0 || len(bytecode) > maxCodeBytes {
		panic(damaged("a method has %d bytes of code", len(bytecode)))
	}

	code = &Code{Instructions: make([]Instruction, 0, len(bytecode)/2)}
	at := positions{}
	d := &decoder{reader: reader{bytecode}, pool: pool, length: len(bytecode)}
	for len(d.rest) > 0 {
		at[d.offset()] = len(code.Instructions)
		code.Instructions = append(code.Instructions, d.instruction())
	}
	resolveTargets(code, at)

	at[len(bytecode)] = len(code.Instructions)
	for range r.u16() {
		code.Handlers = append(code.Handlers, readHandler(r, pool, at, len(code.Instructions)))
	}
	for name, content := range attributes(r, pool) {
		if name == "LineNumberTable" {
			readLines(content, code, at)
		}
	}
	for i := 1; i < len(code.Instructions); i++ {
		if code.Instructions[i].Line == 0 {
			code.Instructions[i].Line = code.Instructions[i-1].Line
		}
	}
	return code, nil
}

func resolveTargets(code *Code, at positions) {
	for i := range code.Instructions {
		in := &code.Instructions[i]
		switch in.Op {
		case IfZero, If, Goto, Jsr, Switch:
			in.Target = at.index(in.Target)
		}
		for j := range in.Cases {
			in.Cases[j].Target = at.index(in.Cases[j].Target)
		}
	}
}

func readHandler(r *reader, pool *pool, at positions, instructions int) Handler {
	handler := Handler{Start: at.index(r.u16()), End: at.index(r.u16()), Target: at.index(r.u16())}
	if handler.Target == instructions {
		panic(damage("an exception handler is past the end of its method"))
	}
	if class := r.u16(); class != 0 {
		handler.Class = pool.className(class)
	}
	return handler
}

// readLines marks the first instruction of each line. As in the JVM, a row that makes no sense is ignored.
func readLines(r *reader, code *Code, at positions) {
	for range r.u16() {
		index, ok := at[r.u16()]
		line := r.u16()
		if ok && index < len(code.Instructions) {
			code.Instructions[index].Line = line
		}
	}
}
