package gateway

import (
	"container/list"
	"net"
	"net/http"
	"sync"
)

// maxIdleConnections is far above what a class or a proxy keeps open. Each takes a file descriptor and some buffers.
const maxIdleConnections = 4096

// idleConnections bounds the connections that wait for their next request, by closing the one that has waited
// longest. That refuses nobody, since a client opens another when it needs one.
type idleConnections struct {
	most int

	mu sync.Mutex
	// queue holds them in the order in which they fell idle.
	queue  list.List
	places map[net.Conn]*list.Element
}

func newIdleConnections(most int) *idleConnections {
	return &idleConnections{most: most, places: map[net.Conn]*list.Element{}}
}

// track is an http.Server's ConnState.
func (idle *idleConnections) track(conn net.Conn, state http.ConnState) {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	idle.forget(conn)
	if state != http.StateIdle {
		return
	}
	idle.places[conn] = idle.queue.PushBack(conn)
	if idle.queue.Len() > idle.most {
		oldest := idle.queue.Front().Value.(net.Conn)
		idle.forget(oldest)
		_ = oldest.Close() // Its client may have closed it already.
	}
}

func (idle *idleConnections) forget(conn net.Conn) {
	place, found := idle.places[conn]
	if found {
		idle.queue.Remove(place)
		delete(idle.places, conn)
	}
}
