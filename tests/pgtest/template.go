package pgtest

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Template is the name of a database that tests copy.
type Template string

// NewTemplate makes a database that lasts until Main ends. Fill must close its connections.
func NewTemplate(fill func(url string) error) (Template, error) {
	db, err := create(emptyTemplate)
	if err != nil {
		return "", err
	}
	atEnd(db.drop)
	if err := fill(db.url); err != nil {
		return "", err
	}
	// A database can be copied only while it has no session, and those of closed connections may linger.
	return Template(db.name), execute(db.server, `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
		WHERE backend_type = 'client backend' AND datname = '`+db.name+`'`)
}

// Copy makes a database that is dropped when the test ends.
func (original Template) Copy(t testing.TB) (url string) {
	t.Helper()
	db, err := create(original)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.drop()) })
	return db.url
}
