package postgres

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMistypedConnectionStringIsRefusedWithoutItsPassword(t *testing.T) {
	for text, cause := range map[string]string{
		"host=db password = hunter2 port=x":                   "invalid port",
		"host=db password = hunter2 dbname":                   "keyword/value",
		"host=db password=my hunter2 user=ann":                "keyword/value",
		"host=db;user=ann;password=hunter2":                   "the host is neither",
		"host=db,user=ann,password=hunter2":                   "the host is neither",
		"host=db user= password=hunter2":                      "the user's name runs on",
		"host=db sslmode=required password = hunter2":         "sslmode is invalid",
		"host=db connect_timeout=5,password=hunter2":          "connect_timeout",
		"host=db target_session_attrs=any,password=hunter2":   "target_session_attrs",
		"host=db pool_max_conns=5;password=hunter2":           "pool_max_conns",
		"postgre://ann:hunter2@db/jobs":                       "keyword/value",
		"postgre://ann:hunter2@db/jobs?sslmode=disable":       "postgres://",
		"jdbc:postgresql://db/jobs?user=ann&password=hunter2": "postgres://",
		"postgres://ann:hunter2/x@db/jobs":                    "%2F",
		"postgres://ann:12/hunter2@db/jobs":                   "%2F",
		"postgres://ann:p@hunter2#1@db/jobs":                  "%23",
		"postgres://ann:hunter2":                              "cannot be read",
		"postgres://db/jobs&password=hunter2":                 "the database's name runs on",
	} {
		_, err := ParseURL(text)
		if assert.ErrorContains(t, err, cause, text) {
			assert.NotContains(t, err.Error(), "hunter2", text)
		}
	}
}

func TestTheUsualConnectionStringsAreRead(t *testing.T) {
	for _, text := range []string{
		"postgres://ann:p%2Fw@db-1:5432,db_2.example.com:5433/jobs?sslmode=disable&options=-c%20search_path%3Dx",
		"postgres://db:5432/jobs?user=ann@plant&password=a@b",
		"postgres://ann@[::1]:5432/jobs",
		"postgres:///jobs?host=/var/run/postgresql",
		`host='/tmp/my dätä' user=ann@plant password = 'a b:/c' dbname=jobs application_name=shop`,
	} {
		_, err := ParseURL(text)
		require.NoError(t, err, text)
	}
}
