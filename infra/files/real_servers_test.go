//go:build linux

package files_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/tests/certtest"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func init() {
	servers["vsftpd"] = vsftpd("ftp", "")
	servers["vsftpd with TLS"] = vsftpd("ftps", "")
	servers["OpenSSH"] = openSSH("", "")
}

// daemon is a real server on loopback, which never runs as root.
type daemon struct {
	t            testing.TB
	home, binary string
	port         int
	user         *user.User
	credential   *syscall.Credential
}

// newDaemon copies a program to where its user can run it, and opens the served folder to that user.
func newDaemon(t testing.TB, program, served string) *daemon {
	found, err := exec.LookPath(program)
	if err != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "%s is not on the PATH", program)
		t.Skipf("%s is not on the PATH", program)
	}
	d := &daemon{t: t, home: t.TempDir()}
	d.binary = filepath.Join(d.home, program)
	// A program that this process had written itself could still be open in a child of another test, and would not start.
	require.NoError(t, exec.Command("install", found, d.binary).Run())
	d.user, err = user.Current()
	require.NoError(t, err)
	if os.Geteuid() == 0 {
		d.user, err = user.Lookup("daemon") // sshd takes the account nobody for locked
		require.NoError(t, err)
		uid, err := strconv.Atoi(d.user.Uid)
		require.NoError(t, err)
		d.credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}
		require.NoError(t, os.Chmod(filepath.Dir(served), 0o711))
		d.own(served)
		d.own(d.home)
	}
	d.port = nettest.FreePort(t)
	return d
}

func (d *daemon) own(path string) {
	if d.credential != nil {
		require.NoError(d.t, os.Chown(path, int(d.credential.Uid), int(d.credential.Gid)))
	}
}

func (d *daemon) write(name string, content []byte) (path string) {
	path = filepath.Join(d.home, name)
	require.NoError(d.t, os.WriteFile(path, content, 0o600))
	d.own(path)
	return path
}

func (d *daemon) copy(path string) string {
	content, err := os.ReadFile(path)
	require.NoError(d.t, err)
	return d.write(filepath.Base(path), content)
}

// start has a shell kill the server's process group once its standard input closes, which it also does if the test binary dies.
func (d *daemon) start(args ...string) {
	log, err := os.Create(filepath.Join(d.home, "output"))
	require.NoError(d.t, err)
	defer log.Close()
	cmd := exec.Command("sh", append([]string{"-c", `"$@" </dev/null & read _; kill -s KILL -- -$$`, "sh", d.binary}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = d.home, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: d.credential}
	leash, err := cmd.StdinPipe()
	require.NoError(d.t, err)
	require.NoError(d.t, cmd.Start())
	d.t.Cleanup(func() {
		_ = leash.Close()
		_ = cmd.Wait() // it ends by its own signal
		if d.t.Failed() {
			output, _ := os.ReadFile(log.Name())
			d.t.Logf("%s said: %.2000s", d.binary, output)
		}
	})
	require.EventuallyWithT(d.t, func(t *assert.CollectT) {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", d.port))
		output, _ := os.ReadFile(log.Name())
		require.NoError(t, err, "%s", output)
		conn.Close()
	}, systemtest.Timeout, 10*time.Millisecond)
}

func vsftpd(scheme, settings string) server {
	return func(t testing.TB, dir string) files.Options {
		d := newDaemon(t, "vsftpd", dir)
		opts := files.Options{URL: fmt.Sprintf("%s://127.0.0.1:%d/~/", scheme, d.port)}
		config := fmt.Sprintf(`listen=YES
listen_address=127.0.0.1
listen_port=%d
run_as_launching_user=YES
seccomp_sandbox=NO
anonymous_enable=YES
ftp_username=%s
anon_root=%s
write_enable=YES
anon_upload_enable=YES
anon_mkdir_write_enable=YES
anon_other_write_enable=YES
anon_world_readable_only=NO
`, d.port, d.user.Username, dir)
		if scheme == "ftps" {
			pair := certtest.New(t, "server")
			opts.CACert = pair.CertFile
			config += fmt.Sprintf(`ssl_enable=YES
ssl_ciphers=HIGH
allow_anon_ssl=YES
force_anon_data_ssl=YES
force_anon_logins_ssl=YES
rsa_cert_file=%s
rsa_private_key_file=%s
`, d.copy(pair.CertFile), d.copy(pair.KeyFile))
		}
		d.start(d.write("vsftpd.conf", []byte(config+settings)))
		return opts
	}
}

func openSSH(settings, sftpFlags string) server {
	return func(t testing.TB, dir string) files.Options {
		d := newDaemon(t, "sshd", dir)
		newKey := func(name string) (file string, public []byte) {
			_, private, err := ed25519.GenerateKey(nil)
			require.NoError(t, err)
			block, err := ssh.MarshalPrivateKey(private, "")
			require.NoError(t, err)
			signer, err := ssh.NewSignerFromKey(private)
			require.NoError(t, err)
			return d.write(name, pem.EncodeToMemory(block)), ssh.MarshalAuthorizedKey(signer.PublicKey())
		}
		hostFile, hostKey := newKey("host")
		userFile, userKey := newKey("user")
		config := fmt.Sprintf(`ListenAddress 127.0.0.1:%d
HostKey %q
AuthorizedKeysFile %q
PidFile none
StrictModes no
PasswordAuthentication no
DisableForwarding yes
Subsystem sftp internal-sftp
ForceCommand internal-sftp %s
`, d.port, hostFile, d.write("authorized", userKey), sftpFlags)
		d.start("-D", "-e", "-f", d.write("sshd.conf", []byte(config+settings)))
		return files.Options{URL: fmt.Sprintf("sftp://%s@127.0.0.1:%d%s", d.user.Username, d.port, dir), PrivateKey: userFile, HostKey: string(hostKey)}
	}
}

func TestServersWithUnusualSettingsArePolled(t *testing.T) {
	t.Parallel()
	system := openSystem(t)
	for name, serve := range map[string]server{
		"group exchange": openSSH("KexAlgorithms diffie-hellman-group-exchange-sha256\n", ""),
		"group 16":       openSSH("KexAlgorithms diffie-hellman-group16-sha512\n", ""),
		"implicit TLS": func(t testing.TB, dir string) files.Options {
			opts := vsftpd("ftps", "implicit_ssl=YES\n")(t, dir)
			opts.URL += "?tls=implicit"
			return opts
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := newInbox(t, system, serve)
			in.put("a", "1")
			in.start(nil)
			in.awaitOnly("done")
			assert.Equal(t, []string{"a=1"}, in.jobs())
		})
	}
}

func TestAServerWithNoCipherInCommonIsReportedAsThat(t *testing.T) {
	t.Parallel()
	in := newInbox(t, openSystem(t), openSSH("Ciphers aes128-cbc\n", ""))
	in.start(nil)
	in.awaitFailure("cipher in common with the server, which offers aes128-cbc")
}

func TestAnAccountThatMayNotMakeFoldersCanDeleteAndIsToldWhatMovingNeeds(t *testing.T) {
	t.Parallel()
	system := openSystem(t)
	for name, serve := range map[string]server{"OpenSSH": openSSH("", "-P mkdir,rmdir"), "vsftpd": vsftpd("ftp", "anon_mkdir_write_enable=NO\n")} {
		t.Run(name, func(t *testing.T) {
			in := newInbox(t, system, serve)
			in.opts.Delete = true
			in.put("b", "2")
			in.put("jobledger-moving.a", "1") // as after a death on a file's way out
			stop := in.start(nil)
			in.awaitOnly()
			stop()

			in.opts.Delete = false
			in.put("c", "3")
			in.start(nil)
			in.awaitFailure("the folder done cannot be made")
			in.mkdir("done")
			in.awaitOnly("done")
			assert.Equal(t, []string{"a=1", "b=2", "c=3"}, in.jobs())
		})
	}
}
