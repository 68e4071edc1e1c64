//go:build linux

package files_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAccountThatMayNotWriteOrRenameIsWaitedFor(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		serve     server
		cause     string
		ambiguous bool // the name could be the cause too
	}{
		"OpenSSH, read only":    {openSSH("", "-R"), "write the temporary file", false},
		"OpenSSH, no renaming":  {openSSH("", "-P rename"), "give the file its name", true},
		"vsftpd, read only":     {vsftpd("ftp", "anon_upload_enable=NO\n"), "write the temporary file", false},
		"vsftpd, no renaming":   {vsftpd("ftp", "cmds_denied=RNFR\n"), "give the file its name", true},
		"vsftpd, tells no size": {vsftpd("ftp", "cmds_denied=SIZE\n"), "ask for the size", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := newOutbox(t, c.serve)
			err := out.send("a", "1")
			assert.ErrorContains(t, err, c.cause)
			assert.True(t, verdictOf(t, err).Unavailable)
			assert.Equal(t, c.ambiguous, verdictOf(t, err).Ambiguous)
			assert.Empty(t, out.names("."))
		})
	}
}
