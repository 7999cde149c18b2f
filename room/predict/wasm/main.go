//go:build wasip1

// Wasm is the engine as a browser loads it. Its caller is sdk/client/src/engine.ts.
//
// Bytes go in through the address that inbox returns. A call that answers leaves the answer at
// outbox, which is a list of frames unless the call says otherwise.
package main

import (
	"errors"
	"unsafe"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/room/predict"
)

// The outcomes of restore and confirm. With refused, the answer is the reason.
const (
	agreed int32 = iota
	desynced
	refused
)

var (
	predictor predict.Predictor
	in, out   []byte
)

func main() {}

func show(f *frame.Frame) {
	if len(out) > 0 {
		out = append(out, ',')
	}
	out, _ = f.AppendJSON(out) // Only a private part can fail, and these frames have none.
}

func outcome(err error) int32 {
	switch {
	case err == nil:
		return agreed
	case errors.Is(err, drive.ErrDesync):
		return desynced
	}
	out = append(out[:0], err.Error()...)
	return refused
}

//go:wasmexport inbox
func inbox(size int32) unsafe.Pointer {
	in = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(in))
}

//go:wasmexport outbox
func outbox() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(out)) }

//go:wasmexport outboxSize
func outboxSize() int32 { return int32(len(out)) }

//go:wasmexport begin
func begin(own, drivers uint32, fog bool) {
	predictor = predict.Predictor{Own: predict.Seats(own), Drivers: predict.Seats(drivers), Fog: fog, Show: show}
}

//go:wasmexport give
func give(seat, seq int32, keys, power, x, y uint32) {
	predictor.Give(
		int(seat),
		int(seq),
		drive.Input{Keys: drive.Keys(keys), Power: uint8(power), X: uint16(x), Y: uint16(y)},
	)
}

//go:wasmexport restore
func restore() int32 {
	out = out[:0]
	return outcome(predictor.Restore(in))
}

//go:wasmexport confirm
func confirm() int32 {
	out = out[:0]
	return outcome(predictor.Confirm(in))
}

//go:wasmexport predict
func predictUpTo(end int32) {
	out = out[:0]
	predictor.Predict(int(end))
}

// snapshot answers with bytes.
//
//go:wasmexport snapshot
func snapshot() { out = predictor.Snapshot() }
