package gateway

import (
	"net"
	"net/http"
	"slices"
	"testing"
	"time"
)

func TestOnlyTheConnectionThatHasBeenIdleLongestIsClosed(t *testing.T) {
	conns := make([]net.Conn, 5)
	for i := range conns {
		conns[i], _ = net.Pipe()
	}
	idle := newIdleConnections(2)
	idle.track(conns[0], http.StateIdle)
	idle.track(conns[1], http.StateIdle)
	idle.track(conns[0], http.StateActive)
	idle.track(conns[2], http.StateIdle)
	idle.track(conns[3], http.StateHijacked)
	idle.track(conns[4], http.StateIdle)

	var closed []int
	for i, conn := range conns {
		if conn.SetDeadline(time.Time{}) != nil {
			closed = append(closed, i)
		}
	}
	if !slices.Equal(closed, []int{1}) {
		t.Errorf("the connections %v were closed", closed)
	}
}
