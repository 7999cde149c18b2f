package bus

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// embeddedName is the name in an embedded server's certificate. Workers trust that one
// certificate, so the address by which they reach it does not matter.
const embeddedName = "gunheat"

// WorkerPublishes and WorkerSubscribes are all that a worker's NATS account needs, besides
// answering requests. It cannot make jobs, touch streams, or pose as a gateway.
var (
	WorkerPublishes = []string{
		"gateway.*", "report", "frames.*", "drivers.>", "$JS.ACK.>",
		"$JS.API.CONSUMER.INFO.JOBS.*", "$JS.API.CONSUMER.MSG.NEXT.JOBS.*", "$JS.API.STREAM.MSG.GET.FRAMES",
	}
	WorkerSubscribes = []string{workerInbox + ".>", "worker.>", "rollcall"}
)

func security(config Config) ([]nats.Option, error) {
	var options []nats.Option
	if config.CredentialsFile != "" {
		credentials, err := readCredentials(config.CredentialsFile)
		if err != nil {
			return nil, fmt.Errorf("read the NATS credentials: %w", err)
		}
		options = credentials
	}
	if config.Credentials != "" {
		options = passwordOptions(config.Credentials)
	}
	if config.CAFile != "" {
		options = append(options, nats.RootCAs(config.CAFile))
	}
	if config.CertFile != "" || config.KeyFile != "" {
		options = append(options, nats.ClientCert(config.CertFile, config.KeyFile))
	}
	return options, nil
}

// readCredentials reads a .creds file, or USER:PASSWORD with an embedded server's certificate after it.
func readCredentials(path string) ([]nats.Option, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(string(content), "\uFEFF")
	if strings.Contains(text, "BEGIN NATS USER JWT") {
		return []nats.Option{nats.UserCredentials(path)}, nil
	}
	options := passwordOptions(text)
	if options == nil {
		return nil, fmt.Errorf("%s is not a NATS .creds file, and does not start with USER:PASSWORD", path)
	}
	return options, nil
}

// passwordOptions returns nil if the text does not start with USER:PASSWORD.
func passwordOptions(text string) []nats.Option {
	line, rest, _ := strings.Cut(text, "\n")
	user, password, found := strings.Cut(strings.TrimSpace(line), ":")
	if !found {
		return nil
	}
	options := []nats.Option{nats.UserInfo(user, password)}
	roots := x509.NewCertPool()
	if roots.AppendCertsFromPEM([]byte(rest)) {
		options = append(
			options,
			nats.Secure(&tls.Config{RootCAs: roots, ServerName: embeddedName, MinVersion: tls.VersionTLS13}),
		)
	}
	return options
}

// connectError tells a server that is down from settings that are wrong, and hides any password.
func connectError(err error) error {
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("read the NATS URL: %w", urlErr.Err)
	}
	// A container's name resolves only once it runs, and a server that is stopping hangs up.
	_, unknownHost := errors.AsType[*net.DNSError](err)
	if unknownHost || errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || os.IsTimeout(err) {
		return unavailable(err)
	}
	return fmt.Errorf("connect to NATS: %w", err)
}

// selfSigned returns a new certificate and its key, as PEM.
func selfSigned() ([]byte, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		DNSNames: []string{embeddedName},
		// Workers trust this one certificate, whatever their clocks say.
		NotBefore:   time.Unix(0, 0),
		NotAfter:    time.Now().AddDate(100, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	template.Subject.CommonName = embeddedName
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return nil, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	return append(certificatePEM(certificate), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), err
}

func certificatePEM(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
