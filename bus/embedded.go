package bus

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Embedded is a NATS server inside this process.
type Embedded struct {
	// Address is where it listens for workers, and CredentialsFile is what lets one in.
	Address         *net.TCPAddr
	CredentialsFile string

	settings        *server.Options
	gatewayPassword string
	// server is replaced when it has to be restarted.
	server       atomic.Pointer[server.Server]
	stopWatching context.CancelFunc
	watching     sync.WaitGroup
}

// Embed starts a server that keeps its streams and secrets under dir. Given no address, it
// takes any port on loopback. Given one, it demands TLS, with a certificate of its own that the
// credentials file vouches for.
func Embed(dir, listen string, log *slog.Logger) (*Embedded, error) {
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(listen, "127.0.0.1:0"))
	if err != nil {
		return nil, fmt.Errorf("read the address for workers: %w", err)
	}
	password, err := keptSecret(
		filepath.Join(dir, "worker.password"),
		func() ([]byte, error) { return []byte(rand.Text()), nil },
	)
	if err != nil {
		return nil, err
	}
	e := &Embedded{CredentialsFile: filepath.Join(dir, "worker.credentials"), gatewayPassword: rand.Text()}
	e.settings = e.options(dir, address, string(password))
	credentials := fmt.Appendf(nil, "worker:%s\n", password)
	if listen != "" {
		keyPair, err := keptSecret(filepath.Join(dir, "nats.pem"), selfSigned)
		if err != nil {
			return nil, err
		}
		certificate, err := tls.X509KeyPair(keyPair, keyPair)
		if err != nil {
			return nil, fmt.Errorf("read nats.pem: %w", err)
		}
		e.settings.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13}
		credentials = append(credentials, certificatePEM(certificate.Certificate[0])...)
	}
	if err := os.WriteFile(e.CredentialsFile, credentials, 0o600); err != nil {
		return nil, err
	}
	if err := e.start(log); err != nil {
		return nil, fmt.Errorf("start the embedded NATS server: %w", err)
	}
	e.Address = e.server.Load().Addr().(*net.TCPAddr)
	// Workers must find a restarted server where the first one was.
	e.settings.Port = e.Address.Port
	var ctx context.Context
	ctx, e.stopWatching = context.WithCancel(context.Background())
	e.watching.Go(func() { e.keepHealthy(ctx, log) })
	return e, nil
}

func (e *Embedded) options(dir string, address *net.TCPAddr, workerPassword string) *server.Options {
	options := &server.Options{
		Port: address.Port, NoSigs: true, TLSTimeout: 5, AuthTimeout: 5,
		// The streams have limits of their own.
		JetStream: true, StoreDir: dir, JetStreamMaxStore: math.MaxInt64 / 2,
		Users: []*server.User{
			{Username: "gateway", Password: e.gatewayPassword},
			{Username: "worker", Password: workerPassword, Permissions: &server.Permissions{
				Publish:   &server.SubjectPermission{Allow: WorkerPublishes},
				Subscribe: &server.SubjectPermission{Allow: WorkerSubscribes},
				Response:  &server.ResponsePermission{MaxMsgs: 1, Expires: time.Minute},
			}},
		},
	}
	if address.IP != nil {
		options.Host = address.IP.String()
	}
	if address.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	return options
}

func (e *Embedded) start(log *slog.Logger) error {
	started, err := server.NewServer(e.settings.Clone())
	if err != nil {
		return err
	}
	logger := serverLog{log: log, fatal: make(chan error, 1)}
	started.SetLogger(logger, false, false)
	started.Start()
	for !started.ReadyForConnections(50 * time.Millisecond) {
		select {
		case err := <-logger.fatal:
			shutDown(started)
			return err
		default:
		}
	}
	e.server.Store(started)
	return nil
}

// Connect returns the gateway's connection, which needs no socket.
func (e *Embedded) Connect(release string, log *slog.Logger) (*Conn, error) {
	conn, err := connect(
		Config{Release: release, Log: log},
		nats.InProcessServer(e),
		nats.UserInfo("gateway", e.gatewayPassword),
	)
	if err == nil {
		conn.embedded = e
	}
	return conn, err
}

// InProcessConn is how that connection reaches whichever server runs now.
func (e *Embedded) InProcessConn() (net.Conn, error) { return e.server.Load().InProcessConn() }

// Close stops the server.
func (e *Embedded) Close() {
	e.stopWatching()
	e.watching.Wait()
	shutDown(e.server.Load())
}

func shutDown(s *server.Server) {
	s.Shutdown()
	s.WaitForShutdown()
}

// keptSecret reads a file, which it first fills if need be, so that a restart locks no worker out.
func keptSecret(path string, generate func() ([]byte, error)) ([]byte, error) {
	secret, err := os.ReadFile(path)
	unreadable := err != nil && !errors.Is(err, fs.ErrNotExist)
	if len(secret) > 0 || unreadable {
		return secret, err
	}
	secret, err = generate()
	if err != nil {
		return nil, err
	}
	return secret, os.WriteFile(path, secret, 0o600)
}

// serverLog passes on what an operator should see, and keeps the error that stopped the start.
type serverLog struct {
	log   *slog.Logger
	fatal chan error
}

func (l serverLog) Fatalf(format string, v ...any) {
	select {
	case l.fatal <- fmt.Errorf(format, v...):
	default:
	}
}

func (l serverLog) Errorf(format string, v ...any) {
	l.log.Warn("embedded NATS: " + fmt.Sprintf(format, v...))
}

func (l serverLog) Warnf(format string, v ...any) {
	l.log.Debug("embedded NATS: " + fmt.Sprintf(format, v...))
}

func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}
