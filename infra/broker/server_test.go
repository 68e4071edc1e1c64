//go:build unix

package broker_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/nettest"
)

// The script on the PATH would switch to the machine's own broker user and folders.
var serverScripts = []string{"/usr/lib/rabbitmq/bin/rabbitmq-server", "/opt/homebrew/sbin/rabbitmq-server", "/usr/local/sbin/rabbitmq-server"}

// server is a private RabbitMQ on loopback, with its own folders and its own epmd.
type server struct {
	URL         string
	t           *testing.T
	script, dir string
	env         []string
	kill        func()
}

// startServer starts the system's own RabbitMQ.
func startServer(t *testing.T) *server {
	for _, script := range serverScripts {
		if _, err := os.Stat(script); err == nil {
			return startScript(t, script, os.Getenv("PATH"))
		}
	}
	skipUnlessCI(t, "RabbitMQ is not installed")
	return nil
}

// startServer4 starts the RabbitMQ 4 that .ci/steps links to, with the Erlang of its own conda environment.
func startServer4(t *testing.T) *server {
	link, err := exec.LookPath("rabbitmq4-server")
	if err != nil {
		skipUnlessCI(t, "rabbitmq4-server is not on the PATH")
	}
	script, err := filepath.EvalSymlinks(link)
	require.NoError(t, err)
	return startScript(t, script, filepath.Join(script, "../../../../bin")+":"+os.Getenv("PATH"))
}

func skipUnlessCI(t *testing.T, why string) {
	require.NotEqual(t, "true", os.Getenv("CI"), why)
	t.Skip(why)
}

func startScript(t *testing.T, script, path string) *server {
	s := &server{t: t, dir: t.TempDir(), script: script}
	var ports [3]string
	for i := range ports {
		ports[i] = strconv.Itoa(nettest.FreePort(t))
	}
	in := func(name string) string { return filepath.Join(s.dir, name) }
	settings := fmt.Sprintf("listeners.tcp.1 = 127.0.0.1:%s\ndistribution.listener.interface = 127.0.0.1\nmax_message_size = 1048576\n", ports[0])
	require.NoError(t, os.WriteFile(in("rabbitmq.conf"), []byte(settings), 0o600))
	require.NoError(t, os.WriteFile(in("plugins"), []byte("[].\n"), 0o600))
	s.URL = "amqp://guest:guest@127.0.0.1:" + ports[0] + "/"
	s.env = []string{
		"PATH=" + path, "HOME=" + s.dir, "LANG=C.UTF-8", "ERL_EPMD_ADDRESS=127.0.0.1", "ERL_EPMD_PORT=" + ports[1],
		"RABBITMQ_NODENAME=test@localhost", "RABBITMQ_DIST_PORT=" + ports[2], "RABBITMQ_CONFIG_FILE=" + in("rabbitmq.conf"),
		"RABBITMQ_CONF_ENV_FILE=" + in("none"), "RABBITMQ_ADVANCED_CONFIG_FILE=" + in("none.config"), "RABBITMQ_ENABLED_PLUGINS_FILE=" + in("plugins"),
		"RABBITMQ_MNESIA_BASE=" + in("data"), "RABBITMQ_LOG_BASE=" + in("log"), "RABBITMQ_LOGS=-",
		"RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
	}
	t.Cleanup(s.spawn("epmd", "-port", ports[1]))
	s.Start()
	return s
}

// spawn runs a program in a process group of its own. A shell kills that group once its standard
// input closes, which it also does if the test binary dies.
func (s *server) spawn(command ...string) (kill func()) {
	log, err := os.OpenFile(filepath.Join(s.dir, "output"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	require.NoError(s.t, err)
	defer log.Close()
	cmd := exec.Command("sh", append([]string{"-c", `"$@" </dev/null & read _; kill -s KILL -- -$$`, "sh"}, command...)...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = s.env, s.dir, log, log, &syscall.SysProcAttr{Setpgid: true}
	leash, err := cmd.StdinPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, cmd.Start())
	return func() {
		_ = leash.Close()
		_ = cmd.Wait() // it ends by its own signal, and a second call finds it gone
	}
}

// Start boots the broker on whatever its folder holds.
func (s *server) Start() {
	s.kill = s.spawn(s.script)
	s.t.Cleanup(s.kill)
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		conn, err := amqp.Dial(s.URL)
		if err == nil {
			require.NoError(s.t, conn.Close())
			return
		}
		if time.Now().After(deadline) {
			output, _ := os.ReadFile(filepath.Join(s.dir, "output"))
			require.NoError(s.t, err, "%s", output)
		}
	}
}

// channel connects as a client that knows nothing of Watermill.
func (s *server) channel(t *testing.T) *amqp.Channel {
	conn, err := amqp.Dial(s.URL)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	ch, err := conn.Channel()
	require.NoError(t, err)
	require.NoError(t, ch.Confirm(false))
	return ch
}

// arguments makes some queues differ from what Jobledger would declare.
var arguments = map[string]amqp.Table{
	"in":             {"x-max-length": 10_000},
	"classic-single": {"x-single-active-consumer": true},
	"quorum":         {"x-queue-type": "quorum"},
	"quorum-single":  {"x-queue-type": "quorum", "x-single-active-consumer": true},
	"returned":       {"x-queue-type": "quorum", "x-delivery-limit": 20},
	"stream":         {"x-queue-type": "stream"},
}

func (s *server) send(t *testing.T, queue string, messages ...amqp.Publishing) {
	ch := s.channel(t)
	_, err := ch.QueueDeclare(queue, true, false, false, false, arguments[queue])
	require.NoError(t, err)
	for _, msg := range messages {
		msg.DeliveryMode = amqp.Persistent
		confirm, err := ch.PublishWithDeferredConfirm("", queue, false, false, msg)
		require.NoError(t, err)
		require.True(t, confirm.Wait())
	}
}

// receive waits for a queue's next messages, and requires that no further one is there.
func (s *server) receive(t *testing.T, queue string, n int) []amqp.Delivery {
	got := s.drain(t, queue, n)
	require.Len(t, got, n)
	return got
}

// drain waits for at least n messages, and returns all that are there.
func (s *server) drain(t *testing.T, queue string, n int) (got []amqp.Delivery) {
	ch := s.channel(t)
	_, err := ch.QueueDeclare(queue, true, false, false, false, nil)
	require.NoError(t, err)
	for deadline := time.Now().Add(time.Minute); ; {
		d, found, err := ch.Get(queue, true)
		require.NoError(t, err)
		switch {
		case found:
			got = append(got, d)
		case len(got) >= n || time.Now().After(deadline):
			return got
		default:
			time.Sleep(20 * time.Millisecond)
		}
	}
}
