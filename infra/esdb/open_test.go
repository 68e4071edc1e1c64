package esdb_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestABadURLIsRefusedWithoutShowingItsPassword(t *testing.T) {
	t.Parallel()
	for url, cause := range map[string]string{
		"":                                   "must begin with esdb://",
		"postgres://admin:secret@db":         "must begin with esdb://",
		"esdb://admin:secret@":               "host",
		"esdb://admin:secret@db:port":        "port",
		"esdb://admin:secret/1@db":           "percent-encoded",
		"esdb://admin:secret?1@db":           "percent-encoded",
		"esdb://admin@db":                    "user:password@",
		"esdb://admin:secret@db?tls=false":   "only over TLS",
		"esdb://admin:secret@db?tsl=false":   `no setting "tsl"`,
		"esdb://db?namespace=a-b":            "letters, digits and underscores",
		"esdb://db?nodePreference=follower":  "must be leader",
		"esdb://db?tlsCaFile=missing-ca.pem": "missing-ca.pem",
		"esdb://db?userCertFile=user.pem":    "userKeyFile",
	} {
		_, err := esdb.New(esdb.Options{URL: url})
		if assert.ErrorContains(t, err, cause, url) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func TestTLSAndCredentialsComeFromTheURL(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{Nodes: 2, Password: "p@ss, word/1"})
	untrusting, _, _ := strings.Cut(server.URL(), "?")
	_, err := tryOpen(t, db, untrusting)
	assert.ErrorContains(t, err, "certificate")
	_, err = tryOpen(t, db, strings.Replace(server.URL(), "admin:", "admin:wrong", 1))
	assert.ErrorContains(t, err, "Unauthenticated")
	log := open(t, db, server.URL())
	write(t, log, ledgertest.Submission("a"))
	assert.Len(t, everything(t, log), 1)
}

func TestAnOldServerIsRefused(t *testing.T) {
	t.Parallel()
	_, err := tryOpen(t, database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{Version: "23.10.8"}).URL())
	assert.ErrorContains(t, err, "needs EventStoreDB 24.10 or later")
}

func TestADatabaseAndAStoreBelongToEachOther(t *testing.T) {
	t.Parallel()
	db, url, empty := database(t, pgtest.URL(t)), esdbtest.URL(t), esdbtest.URL(t)
	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			_, err := tryOpen(t, db, url)
			assert.NoError(t, err)
		})
	}
	nodes.Wait()
	_, err := tryOpen(t, db, empty)
	assert.ErrorContains(t, err, "another EventStoreDB or namespace, or the store was emptied")
	other := database(t, pgtest.URL(t))
	_, err = tryOpen(t, other, url)
	assert.ErrorContains(t, err, "holds the log of another database")
	open(t, other, empty) // the refusals have claimed nothing
}

func TestADatabaseTakesOneKindOfLedger(t *testing.T) {
	t.Parallel()
	store, err := esdb.New(esdb.Options{URL: esdbtest.URL(t)})
	require.NoError(t, err)
	for _, order := range [][2]jobledger.Ledger{{nil, store}, {store, nil}} {
		url := pgtest.URL(t)
		client, err := jobledger.Open(t.Context(), jobledger.Options{DatabaseURL: url, Ledger: order[0]})
		require.NoError(t, err)
		client.Close()
		_, err = jobledger.Open(t.Context(), jobledger.Options{DatabaseURL: url, Ledger: order[1]})
		assert.ErrorContains(t, err, "this database was set up for a ledger in")
	}
}

func TestAStoreThatWasEmptiedOrRestoredStopsWork(t *testing.T) {
	t.Parallel()
	for _, fate := range []string{"emptied", "restored"} {
		t.Run(fate, func(t *testing.T) {
			t.Parallel()
			db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
			restore := server.Backup()
			log := open(t, db, server.URL())
			if write(t, log, ledgertest.Submission("a")); fate == "restored" {
				restore = server.Backup()
			}
			f := follow(t, log, 0)
			f.until(write(t, log, ledgertest.Submission("a")))
			restore()
			server.Write("orders-1", "Foreign", `"`+strings.Repeat("x", 10_000)+`"`) // the log grows past where it was
			server.Write("orders-1", "Foreign", `{}`)
			assert.ErrorIs(t, <-f.ended, ledger.ErrRewound)
			_, err := log.Append(t.Context(), ledgertest.Submissions("b", 1))
			assert.ErrorIs(t, err, ledger.ErrRewound)
			log.Close()
			_, err = tryOpen(t, db, server.URL())
			assert.ErrorContains(t, err, map[string]string{"emptied": "was emptied", "restored": "no longer has the commit"}[fate])
			assert.Empty(t, server.Events("queue-b"))
		})
	}
}
