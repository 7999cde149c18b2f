package gunheat

import (
	"runtime"
	"strconv"
	"strings"
)

// botFolder is where the builder says that the author's files are.
const botFolder = "/bot/"

// describePanic writes the cause and the author's part of the stack into the text, and returns the
// innermost line. It does without fmt, which would make every bot much larger.
func describePanic(cause any) float64 {
	message := "panic: "
	switch cause := cause.(type) {
	case error:
		message += cause.Error()
	case string:
		message += cause
	case interface{ String() string }:
		message += cause.String()
	case int:
		message += strconv.Itoa(cause)
	default:
		message += "a value that is neither an error nor text"
	}
	var innermost runtime.Frame
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		var own bool
		if frame.File, own = strings.CutPrefix(frame.File, botFolder); own {
			message += "\n    at " + frame.Function + " (" + frame.File + ":" + strconv.Itoa(frame.Line) + ")"
			if innermost.File == "" {
				innermost = frame
			}
		}
	}
	writeTexts(innermost.File, message[:min(len(message), textCapacity/2)])
	return float64(innermost.Line)
}
