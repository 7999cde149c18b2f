package gunheat

import "strings"

// block is the piece of memory that is shared with the host.
var block struct {
	words [wordCount]float64
	text  [textCapacity]byte
}

var (
	// end is the slot after the last queued request.
	end = queueStart
	// names is one place on, so that seat -1 is no name.
	names = []string{""}
	// aborting is set while a routine is unwound. A bot can recover from the panic, so every call
	// panics again until the routine has ended.
	aborting bool
)

type abort struct{}

func (abort) Error() string { return "this routine is being unwound, and its calls no longer work" }

// order queues a request.
func order(op, value float64) {
	if aborting {
		panic(abort{})
	}
	if end == wordCount {
		flush()
	}
	block.words[end], block.words[end+1] = op, value
	end += 2
}

// flush hands over the queued requests, so that the block shows their effect.
func flush() {
	if end > queueStart {
		block.words[slotQueueLength] = float64((end - queueStart) / 2)
		end = queueStart
		exchange()
	}
}

// ask makes a request now, and returns its answer.
func ask(op, value float64) float64 {
	order(op, value)
	flush()
	return block.words[slotAnswer]
}

// wait makes a blocking call, running the bot's routines as the host directs.
func wait(op, value float64) float64 {
	for {
		answer := ask(op, value)
		switch directive := int(block.words[slotNextDirective]); directive {
		case doReturn:
			return answer
		case doAbort:
			aborting = true
			panic(abort{})
		default:
			op, value = runRoutine(directive)
		}
	}
}

// runRoutine returns the request that tells the host how the routine ended.
func runRoutine(directive int) (op, value float64) {
	defer func() {
		if cause := recover(); aborting {
			op, value, aborting = opLeave, 0, false
		} else if cause != nil {
			op, value = opFail, describePanic(cause)
		}
	}()
	return opLeave, number(dispatch(directive))
}

func writeText(text string) {
	// The host refuses a text by its whole length, so what does not fit need not be copied.
	copy(block.text[:], text)
	block.words[slotTextLength] = float64(len(text))
}

func writeTexts(first, second string) {
	writeText(strings.ReplaceAll(first, "\n", " ") + "\n" + second)
}

func answeredText() []byte { return block.text[:int(block.words[slotTextLength])] }

func nameOf(seat float64) string { return names[int(seat)+1] }

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func answeredBullet(answer float64) (Bullet, bool) {
	if answer == 0 {
		return Bullet{}, false
	}
	return readBullet(slotAnswerBullet), true
}

// This runs before the bot's own package, whose variables may come from data files.
func init() {
	attach(&block.words[0])
	for seat := range int(block.words[slotSeats]) {
		ask(opGetName, float64(seat))
		names = append(names, string(answeredText()))
	}
}
