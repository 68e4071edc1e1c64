package cli

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestABundleDoesNotVerifyWithoutATrustedKey(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	r.submit("echo", "one", "q")
	r.ok("audit", "export", "q", "--out", r.path("bundle"))

	printed := r.fails("audit", "verify", "--bundle", r.path("bundle"))
	assert.Contains(t, printed, "no key is trusted")
	assert.NotContains(t, printed, "genuine")
	assert.Contains(t, r.ok("audit", "verify", "--bundle", r.path("bundle"), "--public-key", r.file("key", r.ok("audit", "key"))), "genuine")
}

func TestAnAuditorNeedsOnlyTheSecretsThatVerifyingUses(t *testing.T) {
	kept := echoType("kept")
	kept.Retention = time.Millisecond
	r := newAuditRig(t, "housekeeping: {storage: 'file://DIR/cold'}", kept)
	r.serve()
	r.submit("kept", "one", "q")
	const unused = `
database: ${UNSET_DATABASE}
audit: {publish: "https://${UNSET_HOOK}"}
sources: {in: {url: "sftp://ann@plant/in", type: to-mes, password: "${UNSET_PASSWORD}"}}
job_types:
  to-mes: {processor: http, url: "${UNSET_URL}", client_cert: missing.pem}
`
	locked := r.file("locked.yaml", unused+`housekeeping: {storage: "s3://key:${UNSET_KEY}@bucket"}`)
	open := r.file("open.yaml", unused+`housekeeping: {storage: "file://`+filepath.ToSlash(r.dir)+`/cold"}`)
	checkpoint := r.checkpoint("early")
	r.ok("audit", "verify", "--checkpoint", checkpoint, "--config", locked)
	r.ok("token", "list", "--config", locked)

	r.ok("housekeeping", "run", "archive")
	r.ok("housekeeping", "run", "delete")
	r.ok("audit", "verify", "--checkpoint", checkpoint, "--config", open)
	assert.Contains(t, r.fails("audit", "verify", "--checkpoint", checkpoint, "--config", locked), "UNSET_KEY is not set")
}
