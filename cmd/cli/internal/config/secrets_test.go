package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryKindOfSecretIsListed(t *testing.T) {
	t.Setenv("ARGUMENT", "in-command")
	c := read(t, `
database: host=db password=of-database
housekeeping: {storage: "s3://key:of%2Fbucket@bucket"}
brokers: {main: {url: "amqp://ann:of-broker@host"}}
sources: {in: {url: "ftp://ann@host", type: a, password: of-source}}
job_types:
  a: {processor: http, url: "https://host", headers: {authorization: Bearer of-header, Accept: text/plain}}
  b: {processor: exec, command: [run, "--key=${ARGUMENT}"], env: {KEY: of-env}}`)
	assert.Subset(t, c.Secrets(), []string{"of-database", "of/bucket", "of-broker", "of-source", "of-header", "of-env", "in-command"})
	assert.NotContains(t, c.Secrets(), "text/plain")
}
