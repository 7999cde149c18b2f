package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sdk/abi"
)

var versions = frame.Versions{Rules: engine.RulesVersion, ABI: abi.Version, Fuel: meter.PricesVersion}

// busRelease must be the same in the workers and gateways of one cluster.
var busRelease = job.Release(versions)

// processFlags are those of every long-running process.
type processFlags struct {
	NATSCredentials string        `name:"nats-credentials" env:"GUNHEAT_NATS_CREDENTIALS" placeholder:"FILE" group:"NATS" help:"A NATS .creds file, or a file that holds USER:PASSWORD."`
	NATSCA          string        `name:"nats-ca" env:"GUNHEAT_NATS_CA" placeholder:"FILE" group:"NATS" help:"The certificate authority that vouches for NATS, as PEM."`
	NATSCert        string        `name:"nats-cert" env:"GUNHEAT_NATS_CERT" placeholder:"FILE" group:"NATS" and:"client-certificate" help:"A client certificate to show NATS, as PEM."`
	NATSKey         string        `name:"nats-key" env:"GUNHEAT_NATS_KEY" placeholder:"FILE" group:"NATS" and:"client-certificate" help:"That certificate's key."`
	StartupTimeout  time.Duration `env:"GUNHEAT_STARTUP_TIMEOUT" default:"30s" help:"How long to wait at the start for NATS or the database to come up."`
	LogLevel        slog.Level    `env:"GUNHEAT_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`
	LogFormat       string        `env:"GUNHEAT_LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`

	// handedCredentials stand in for NATSCredentials in a worker of serve, which cannot read the data folder.
	handedCredentials string
}

func (f processFlags) logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

func (f processFlags) connectBus(ctx context.Context, url string, worker bool, log *slog.Logger) (*bus.Conn, error) {
	return whenUp(ctx, f.StartupTimeout, log, func() (*bus.Conn, error) {
		return bus.Connect(bus.Config{
			URL: url, CredentialsFile: f.NATSCredentials, CAFile: f.NATSCA, CertFile: f.NATSCert, KeyFile: f.NATSKey,
			Credentials: f.handedCredentials, Worker: worker, Release: busRelease, Log: log,
		})
	})
}

// byteSize is a flag such as 512MiB.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 {
		return fmt.Errorf("%q is not a size such as 512MiB or 4GiB", text)
	}
	*b = byteSize(size)
	return nil
}

// atLeast names a flag whose value is too small.
func atLeast[T ~int | ~int64](flag string, value, least T) error {
	if value < least {
		return fmt.Errorf("--%s must be at least %v, not %v", flag, least, value)
	}
	return nil
}

func (b byteSize) String() string { return humanize.IBytes(uint64(b)) }
