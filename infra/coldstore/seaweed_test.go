//go:build unix

package coldstore_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/oidctest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const (
	roleARN = "arn:aws:iam::role/archive"

	seaweedKeys = `{"identities": [{"name": "admin", "credentials": [{"accessKey": "key", "secretKey": "secret"}], "actions": ["Admin"]}]}`
	// seaweedRoles gives sessions of a few seconds for the tokens of an identity provider.
	seaweedRoles = `{
	"sts": {"tokenDuration": "5s", "maxSessionLength": "1h", "issuer": "test", "signingKey": "b25seSBmb3IgdGhlIHRlc3RzIG9mIGNvbGQgc3RvcmFnZQ=="},
	"providers": [{"name": "test", "type": "oidc", "enabled": true, "config": {"issuer": %[1]q, "jwksUri": "%[1]s/keys", "clientId": %[2]q}}],
	"policy": {"defaultEffect": "Deny"},
	"policies": [{"name": "archive", "document": {"Version": "2012-10-17", "Statement": [
		{"Effect": "Allow", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::cold", "arn:aws:s3:::cold/*"]}]}}],
	"roles": [{"roleName": "archive", "roleArn": %[3]q, "attachedPolicies": ["archive"], "trustPolicy": {"Version": "2012-10-17", "Statement": [
		{"Effect": "Allow", "Principal": {"Federated": "test"}, "Action": ["sts:AssumeRoleWithWebIdentity"]}]}}]}`
)

// seaweed is a real S3 server with the bucket cold, and its own service for temporary credentials.
type seaweed struct {
	url      string
	identity *oidctest.Provider
	admin    *minio.Client
}

func startSeaweed(t *testing.T) seaweed {
	weed, dir := pgtest.Program(t, "weed"), t.TempDir()
	identity := oidctest.Start(t)
	args := []string{
		"-logtostderr", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0", "-volume.preStopSeconds=0",
		"-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock", "-s3", "-s3.port.iceberg=0",
		"-s3.config=" + save(t, filepath.Join(dir, "keys.json"), seaweedKeys),
		"-s3.iam.config=" + save(t, filepath.Join(dir, "roles.json"), fmt.Sprintf(seaweedRoles, identity.URL, oidctest.Audience, roleARN)),
	}
	flags := []string{"s3.port", "s3.port.grpc", "master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc"}
	ports := make([]int, len(flags))
	for i, flag := range flags {
		ports[i] = nettest.FreePort(t)
		args = append(args, fmt.Sprintf("-%s=%d", flag, ports[i]))
	}
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), weed, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"HOME=" + dir}, &log
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's end has killed it
		for i, flag := range flags {
			// No flag moves these sockets into the test's folder.
			if part, ok := strings.CutSuffix(flag, ".port.grpc"); ok {
				_ = os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", part, ports[i])) // it may not have come that far
			}
		}
		if t.Failed() {
			t.Log(log.String())
		}
	})

	address := fmt.Sprintf("127.0.0.1:%d", ports[0])
	admin, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4("key", "secret", ""), Region: "us-east-1", MaxRetries: 1})
	require.NoError(t, err)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.NoError(c, admin.MakeBucket(t.Context(), "cold", minio.MakeBucketOptions{}))
	}, time.Minute, 100*time.Millisecond)
	return seaweed{"http://" + address, identity, admin}
}

func save(t *testing.T, path, text string) string {
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// session returns new temporary credentials.
func (s seaweed) session() (credentials.Value, error) {
	provider := credentials.STSWebIdentity{STSEndpoint: s.url, RoleARN: roleARN, GetWebIDTokenExpiry: func() (*credentials.WebIdentityToken, error) {
		return &credentials.WebIdentityToken{Token: s.identity.Token("{}")}, nil
	}}
	return provider.RetrieveWithCredContext(nil)
}
