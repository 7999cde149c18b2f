package storetest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// PostgresPair is a primary with a synchronous standby, which has every commit that a client has heard of.
type PostgresPair struct {
	Primary, Standby *Postgres
	t                testing.TB
}

// StartPostgresPair starts both servers, which last as long as the test.
func StartPostgresPair(t testing.TB) *PostgresPair {
	t.Helper()
	primary := StartPostgres(t)
	standby := &Postgres{programs: primary.programs, password: primary.password}
	var err error
	standby.port, err = FreePort()
	need(t, err)
	standby.dir, err = os.MkdirTemp("", "gunheat-postgres-")
	need(t, err)
	t.Cleanup(standby.remove)
	need(t, handOver(standby.dir))
	// The standby inherits this, and so is quick to follow a primary that has restarted.
	need(t, primary.execute("ALTER SYSTEM SET wal_retrieve_retry_interval = '100ms'"))
	pair := &PostgresPair{Primary: primary, Standby: standby, t: t}
	pair.RebuildStandby()
	return pair
}

// NewDatabase returns the URL of an empty database, which names both servers.
func (p *PostgresPair) NewDatabase() string {
	p.t.Helper()
	primary := fmt.Sprint("127.0.0.1:", p.Primary.port)
	both := fmt.Sprint(primary, ",127.0.0.1:", p.Standby.port)
	return strings.Replace(p.Primary.NewDatabase(p.t), primary, both, 1)
}

// Promote makes the standby the primary. Stop the old primary before it, and call RebuildStandby after it.
func (p *PostgresPair) Promote() {
	p.t.Helper()
	need(p.t, p.Standby.execute("SELECT pg_promote(wait => false)"))
	p.await(p.Standby, "SELECT NOT pg_is_in_recovery()")
	p.Primary, p.Standby = p.Standby, p.Primary
}

// RebuildStandby makes the standby anew, from a copy of the primary.
func (p *PostgresPair) RebuildStandby() {
	p.t.Helper()
	p.Standby.Stop()
	need(p.t, os.RemoveAll(filepath.Join(p.Standby.dir, "data")))
	backup := p.Standby.command("pg_basebackup",
		"--dbname="+p.Primary.url(), "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest")
	if output, err := backup.CombinedOutput(); err != nil {
		p.t.Fatalf("pg_basebackup: %v\n%s", err, output)
	}
	need(p.t, p.Standby.Start())
	need(p.t, p.Primary.execute("ALTER SYSTEM SET synchronous_standby_names = '*'"))
	need(p.t, p.Primary.execute("SELECT pg_reload_conf()"))
	p.AwaitStandby()
}

// AwaitStandby waits until the standby has all that was committed so far, and commits wait for it.
func (p *PostgresPair) AwaitStandby() {
	p.t.Helper()
	p.await(p.Primary, `SELECT EXISTS (SELECT 1 FROM pg_stat_replication
		WHERE sync_state = 'sync' AND flush_lsn >= pg_current_wal_flush_lsn())`)
}

func (p *PostgresPair) await(server *Postgres, condition string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, server.url())
	need(p.t, err)
	defer conn.Close(ctx)
	for holds := false; !holds; time.Sleep(20 * time.Millisecond) {
		need(p.t, conn.QueryRow(ctx, condition).Scan(&holds))
	}
}
