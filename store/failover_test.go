package store_test

import (
	"testing"

	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestAPostgresThatTakesNoWritesIsNotUsed(t *testing.T) {
	t.Parallel()
	server := storetest.StartPostgres(t)
	url := server.NewDatabase(t)
	s, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()

	for _, readOnly := range []string{"on", "off"} {
		storetest.OpenRaw(t, url).MustExec("ALTER SYSTEM SET default_transaction_read_only = " + readOnly)
		server.Stop()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		// The first checks use up the connections that the restart broke.
		for range 20 {
			err = s.CheckWrites(t.Context())
		}
		if (err != nil) != (readOnly == "on") {
			t.Errorf("with read-only %s, a check gives %v", readOnly, err)
		}
	}
}
