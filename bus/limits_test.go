package bus_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
)

// sternServer speaks enough NATS to let one client in, and answers its first message with an error.
func sternServer(t *testing.T, maxPayload int) bus.Config {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprintf(conn, "INFO {\"max_payload\":%d,\"headers\":true}\r\n", maxPayload)
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			switch verb, _, _ := strings.Cut(lines.Text(), " "); verb {
			case "PING":
				fmt.Fprint(conn, "PONG\r\n")
			case "PUB":
				fmt.Fprint(conn, "-ERR 'Maximum Payload Violation'\r\n")
			}
		}
	}()
	return bus.Config{URL: listener.Addr().String(), Log: bustest.Log(t)}
}

func TestServerThatTakesOnlySmallMessagesIsRefusedAtTheStart(t *testing.T) {
	_, err := bus.Connect(sternServer(t, 1<<20-1))
	if err == nil || errors.Is(err, bus.ErrUnavailable) ||
		!strings.Contains(err.Error(), "max_payload") {
		t.Errorf("got %v", err)
	}
}

// After most errors from the server, the library closes the connection, whatever MaxReconnects says.
func TestWorkEndsWithTheReasonWhenTheConnectionClosesForGood(t *testing.T) {
	conn := must(bus.Connect(sternServer(t, 1<<20)))
	defer conn.Close()
	err := conn.WhileOpen(t.Context(), func(ctx context.Context) error {
		conn.Notify("anything")
		_ = bus.Pause(ctx, 2*time.Minute)
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "Maximum Payload Violation") {
		t.Errorf("got %v", err)
	}
}

func TestAnswerTooLargeForNATSIsARefusalAndNotSilence(t *testing.T) {
	_, gateway, worker := start(t)
	responder := gateway.NewResponder(func(error) bool { return false })
	defer responder.Close()
	must(0, bus.Get.Answer(responder, func(context.Context, job.Piece) (job.Piece, error) {
		return job.Piece{Content: make([]byte, 1<<20)}, nil
	}))
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if _, err := bus.Get.Ask(ctx, worker, job.Piece{}); !errors.Is(err, bus.ErrRefused) {
		t.Errorf("got %v", err)
	}
}
