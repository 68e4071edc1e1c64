package cli

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestWatchMissesNothingWhenItsConnectionBreaks(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{})
	op := api.As(auth.Operator)
	env := map[string]string{"JOBLEDGER_URL": api.URL, "JOBLEDGER_TOKEN": op.Token}
	first := op.Submit("echo?queue=q", "x")

	out, stdout := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		defer stdout.Close()
		a := &command.Env{Stdout: stdout, Stderr: io.Discard, Getenv: func(name string) string { return env[name] }}
		exit <- run(t.Context(), a, strings.Fields("watch --queue q --after 0 --limit 2 --json"))
	}()
	lines := bufio.NewScanner(out)
	require.True(t, lines.Scan())
	assert.Equal(t, first, gjson.Get(lines.Text(), "jobId").String())
	api.HangUp()
	op.Submit("echo?queue=elsewhere", "x")
	second := op.Submit("echo?queue=q", "x")
	require.True(t, lines.Scan())
	assert.Equal(t, second, gjson.Get(lines.Text(), "jobId").String())
	assert.Zero(t, <-exit)

	code, text, _ := runOffline(t, env, strings.Fields("watch --after 0 --limit 1")...)
	assert.Zero(t, code)
	assert.Regexp(t, `^\S+Z  JobCreated +`+first+`  q  `+op.Name+`  jobType=echo\n$`, text)
	code, _, text = runOffline(t, env, "watch", "--event", "JobFaild")
	assert.Equal(t, command.ExitFailure, code)
	assert.Contains(t, text, `no event type "JobFaild"`)
}
