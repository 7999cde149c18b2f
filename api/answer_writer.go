package api

import (
	"net/http"
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
)

const (
	// A client must read each answerPieceBytes within answerPieceTime, and all of an answer within answerTime.
	// An answer of one piece fits in the kernel's buffer, so it is not counted.
	answerPieceBytes = 64 << 10
	answerPieceTime  = 30 * time.Second
	answerTime       = 5 * time.Minute
	// answerCopies allows for an answer's value, and for its text in a buffer that has grown by doubling.
	answerCopies = 3
)

var errUnreadAnswers = refusal.OverLimit(time.Second,
	"the answer is large, and too many large answers are still being read: try again in a moment")

// answerWriter keeps a client who reads slowly, or not at all, from costing more than their share. Huma writes
// an encoded answer in one call, so the status is held back until that has shown the answer's size.
type answerWriter struct {
	http.ResponseWriter
	api     *API
	request *http.Request
	// changes says that the request may change something.
	changes bool

	// status is 0 unless one is held back.
	status int
	// deadline is zero until the first Write.
	deadline time.Time
}

// Unwrap lets an http.ResponseController reach the connection.
func (w *answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *answerWriter) WriteHeader(status int) { w.status = status }

func (w *answerWriter) sendStatus() {
	if w.status != 0 {
		w.ResponseWriter.WriteHeader(w.status)
		w.status = 0
	}
}

func (w *answerWriter) Write(content []byte) (int, error) {
	held := holdingsOf(w.request.Context())
	held.turn.Release()
	if w.deadline.IsZero() {
		w.deadline = time.Now().Add(answerTime)
		if len(content) > answerPieceBytes && !w.makeRoom(held, int64(len(content))) {
			w.refuse()
			return len(content), nil
		}
		w.sendStatus()
	}
	for piece := range slices.Chunk(content, answerPieceBytes) {
		patience := min(answerPieceTime, time.Until(w.deadline))
		err := http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience))
		if err == nil {
			_, err = w.ResponseWriter.Write(piece)
		}
		if err != nil {
			// The client has gone or stalled. Huma would report an error from here as a fault of the server's.
			panic(http.ErrAbortHandler)
		}
	}
	return len(content), nil
}

// makeRoom charges a large answer to its caller. It cannot wait, because the answer is in memory already.
func (w *answerWriter) makeRoom(held *holdings, bytes int64) bool {
	if held.reserved >= bytes {
		held.memory.Shrink(answerCopies * bytes)
		return true
	}
	held.release()
	claim, ok := w.api.Gate.Pools.Answers.TryTake(w.request.Context(), answerCopies*bytes)
	if ok {
		held.memory = claim
	}
	return ok
}

func (w *answerWriter) refuse() {
	if w.changes {
		// A refusal would tell the client that nothing was done.
		panic(http.ErrAbortHandler)
	}
	w.status = 0
	w.Header().Del("Content-Disposition")
	w.Header().Del("Content-Length")
	w.api.WriteProblem(w.ResponseWriter, w.request, errUnreadAnswers)
}
