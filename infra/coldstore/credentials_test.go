//go:build unix

package coldstore_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/longtest"
)

func TestARealS3Server(t *testing.T) {
	server := startSeaweed(t)
	bucket := func(t *testing.T, at string) ledger.ColdStore {
		return open(t, coldstore.Options{URL: "s3://" + at + "?endpoint=" + server.url})
	}
	put := func(t *testing.T, store ledger.ColdStore) error {
		return store.Put(t.Context(), "file", strings.NewReader("text"), 4)
	}

	t.Run("keeps files", func(t *testing.T) { keepsFiles(t, bucket(t, "key:secret@cold/some/prefix")) })

	t.Run("keeps seals", func(t *testing.T) { keepsSeals(t, server, bucket(t, "key:secret@cold/sealed")) })

	t.Run("keeps no file that is cut short", func(t *testing.T) {
		store := bucket(t, "key:secret@cold/short")
		require.Error(t, store.Put(t.Context(), "file", strings.NewReader("abc"), 10))
		_, err := store.Open(t.Context(), "file", 0, -1)
		assert.ErrorIs(t, err, ledger.ErrNoFile)
	})

	t.Run("is not empty to a wrong key or for a missing bucket", func(t *testing.T) {
		for _, at := range []string{"key:hunter2@cold", "key:secret@other"} {
			_, err := bucket(t, at).List(t.Context(), "a")
			require.Error(t, err, at)
			assert.NotContains(t, err.Error(), "hunter2")
		}
	})

	t.Run("is not called as nobody when a source fails", func(t *testing.T) {
		t.Setenv("AWS_ENDPOINT_URL_STS", server.url)
		t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", filepath.Join(t.TempDir(), "unmounted"))
		assert.ErrorContains(t, put(t, bucket(t, "cold")), "unmounted")
	})

	// outlast writes, waits until the server refuses a session that was made after that, and then uses the store again.
	outlast := func(t *testing.T, renew func()) {
		renew()
		store := bucket(t, "cold/renewed")
		require.NoError(t, put(t, store))

		session, err := server.session()
		require.NoError(t, err)
		t.Setenv("AWS_ACCESS_KEY_ID", session.AccessKeyID)
		t.Setenv("AWS_SECRET_ACCESS_KEY", session.SecretAccessKey)
		t.Setenv("AWS_SESSION_TOKEN", session.SessionToken)
		fixed := bucket(t, "cold/fixed")
		require.NoError(t, put(t, fixed))
		require.Eventually(t, func() bool { return put(t, fixed) != nil }, time.Minute, 200*time.Millisecond)
		var refusal minio.ErrorResponse
		require.ErrorAs(t, put(t, fixed), &refusal)
		require.Less(t, refusal.StatusCode, http.StatusInternalServerError)

		renew()
		require.NoError(t, put(t, store))
		names, err := store.List(t.Context(), "")
		require.NoError(t, err)
		assert.Equal(t, []string{"file"}, names)
	}

	t.Run("renews a web identity's session", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "token")
		t.Setenv("AWS_ENDPOINT_URL_STS", server.url)
		t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", file)
		t.Setenv("AWS_ROLE_ARN", roleARN)
		outlast(t, func() { save(t, file, server.identity.Token("{}")) })
	})

	t.Run("reads a file of credentials again", func(t *testing.T) {
		longtest.Mark(t)
		file := filepath.Join(t.TempDir(), "credentials")
		t.Setenv("HOME", t.TempDir())
		t.Setenv("AWS_SHARED_CREDENTIALS_FILE", file)
		outlast(t, func() {
			session, err := server.session()
			require.NoError(t, err)
			save(t, file, fmt.Sprintf("[default]\naws_access_key_id = %s\naws_secret_access_key = %s\naws_session_token = %s\n",
				session.AccessKeyID, session.SecretAccessKey, session.SessionToken))
		})
	})

	for _, variable := range []string{"AWS_CONTAINER_CREDENTIALS_FULL_URI", "AWS_EC2_METADATA_SERVICE_ENDPOINT"} {
		t.Run("renews by "+variable, func(t *testing.T) {
			longtest.Mark(t)
			t.Setenv(variable, server.platform(t))
			outlast(t, func() {})
		})
	}
}

// platform imitates on loopback how a container's or an instance's platform hands out sessions, and returns its URL.
func (s seaweed) platform(t *testing.T) string {
	imitation := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut || strings.HasSuffix(r.URL.Path, "/security-credentials/") {
			fmt.Fprint(w, "archive") // as a token, and as the role's name
			return
		}
		session, err := s.session()
		assert.NoError(t, err)
		fmt.Fprintf(w, `{"Code": "Success", "AccessKeyId": %q, "SecretAccessKey": %q, "Token": %q, "Expiration": %q}`,
			session.AccessKeyID, session.SecretAccessKey, session.SessionToken, session.Expiration.Format(time.RFC3339))
	}))
	t.Cleanup(imitation.Close)
	return imitation.URL
}
