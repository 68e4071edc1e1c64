package httpapi_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
)

const mib = 1 << 20

// startRoomy serves a system with the default max_payload.
func startRoomy(t *testing.T, timeout time.Duration, types ...processors.Type) *apitest.API {
	return apitest.Start(t, apitest.Options{
		Types:  types,
		System: func(o *app.Options) { o.MaxPayload = 0 },
		HTTP:   func(o *httpapi.Options) { o.Timeout = timeout },
	})
}

// upload is a request whose body the test sends by hand.
type upload struct {
	net.Conn
	t       *testing.T
	answers *bufio.Reader
}

func beginUpload(t *testing.T, api *apitest.API, token, path string, headers ...string) upload {
	host := strings.TrimPrefix(api.URL, "http://")
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", host)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(2*time.Minute)))
	_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n%s\r\n\r\n",
		path, host, token, strings.Join(headers, "\r\n"))
	require.NoError(t, err)
	return upload{conn, t, bufio.NewReader(conn)}
}

func length(bytes int) string { return fmt.Sprint("Content-Length: ", bytes) }

func (u upload) send(bytes int) {
	u.t.Helper()
	piece := make([]byte, mib)
	for ; bytes > 0; bytes -= mib {
		_, err := u.Write(piece[:min(bytes, mib)])
		require.NoError(u.t, err)
	}
}

func (u upload) status() int {
	u.t.Helper()
	response, err := http.ReadResponse(u.answers, nil)
	require.NoError(u.t, err)
	defer response.Body.Close()
	_, err = io.ReadAll(response.Body)
	require.NoError(u.t, err)
	return response.StatusCode
}

// sendWhole sends a body of an announced length, and only then reads the status.
func sendWhole(t *testing.T, api *apitest.API, token, path string, bytes int) int {
	u := beginUpload(t, api, token, path, length(bytes))
	u.send(bytes)
	return u.status()
}

// sendChunk sends the first chunk of a body of unknown length, and only then reads the status.
func sendChunk(t *testing.T, api *apitest.API, token, path string, bytes int) int {
	u := beginUpload(t, api, token, path, "Transfer-Encoding: chunked")
	_, err := fmt.Fprintf(u, "%x\r\n", bytes)
	require.NoError(t, err)
	u.send(bytes)
	return u.status()
}

func TestSlowUploadsKeepNoOtherCallerFromSubmitting(t *testing.T) {
	t.Parallel()
	api := startRoomy(t, time.Minute)
	viewer, greedy := api.As(auth.Viewer), api.As(auth.Submitter)
	// A client is told to continue once the node has made room for its body.
	begin := func(client apitest.Client, path string, bytes int) int {
		return beginUpload(t, api, client.Token, path, length(bytes), "Expect: 100-continue").status()
	}
	assert.Equal(t, http.StatusRequestEntityTooLarge, begin(viewer, "/graphql", 64*mib))
	for range 8 {
		require.Equal(t, http.StatusContinue, begin(api.As(auth.Viewer), "/graphql", 2*mib))
	}
	require.Equal(t, http.StatusContinue, begin(greedy, "/api/jobs/echo", 64*mib))
	for range 4 {
		beginUpload(t, api, greedy.Token, "/api/jobs/echo", length(64*mib)).send(1)
	}
	other := api.As(auth.Submitter)
	for _, size := range []int{1, 100 << 10, 2 * mib} {
		other.Submit("echo", strings.Repeat("x", size))
	}
	assert.Equal(t, http.StatusContinue, begin(other, "/api/jobs/echo", 64*mib))
	greedy.Submit("echo", strings.Repeat("x", 100<<10))
	assert.Empty(t, viewer.Ask(`{viewer {role}}`).Code())
}

func TestAClientThatSendsItsWholeBodyFirstReadsTheRefusal(t *testing.T) {
	t.Parallel()
	api := startRoomy(t, time.Minute)
	op, viewer := api.As(auth.Operator), api.As(auth.Viewer)
	assert.Equal(t, http.StatusRequestEntityTooLarge, sendWhole(t, api, op.Token, "/api/jobs/echo", 65*mib))
	assert.Equal(t, http.StatusRequestEntityTooLarge, sendWhole(t, api, viewer.Token, "/graphql", 20*mib))
	assert.Equal(t, http.StatusRequestEntityTooLarge, sendChunk(t, api, viewer.Token, "/graphql", 20*mib))
	assert.Equal(t, http.StatusUnauthorized, sendWhole(t, api, "jl_wrong", "/api/jobs/echo", 20*mib))
	early := beginUpload(t, api, op.Token, "/graphql", length(100*mib))
	assert.Equal(t, http.StatusRequestEntityTooLarge, early.status(), "a client that looks first is told at once")
}

func TestAClientThatSendsItsWholeBodyFirstReadsThatThereIsNoRoom(t *testing.T) {
	t.Parallel()
	api := startRoomy(t, time.Second)
	op := api.As(auth.Operator)
	taken := api.Dependencies.Memory.Body(auth.Principal{Name: op.Name, Role: auth.Operator}, time.Second)
	defer taken.Release()
	require.NoError(t, taken.Reserve(t.Context(), 1<<40))
	for _, path := range []string{"/api/jobs/echo", "/graphql"} {
		assert.Equal(t, http.StatusServiceUnavailable, sendChunk(t, api, op.Token, path, 20*mib), path)
	}
}

func TestPacketsAreDecodedOnlyAsMemoryAllowsAndSmallSubmissionsPassThem(t *testing.T) {
	t.Parallel()
	decoding, proceed := make(chan struct{}, 2), make(chan struct{})
	api := startRoomy(t, time.Minute, processors.Type{Name: "parsed", Processor: processors.Func(apitest.Echo), Queue: func(p processors.Payload) (string, error) {
		if len(p.Data) > mib {
			decoding <- struct{}{}
			<-proceed
		}
		return "q", nil
	}})
	op, packet := api.As(auth.Operator), strings.Repeat("x", 20*mib)
	var first sync.WaitGroup
	first.Go(func() { assert.Equal(t, http.StatusOK, op.Do(http.MethodPost, "/api/jobs/parsed", packet).Status) })
	defer first.Wait()
	defer close(proceed)
	<-decoding

	second := []intake.Submission{{Type: "parsed", Payload: processors.Payload{Data: []byte(packet)}}}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	_, err := api.Intake.Receive(ctx, domain.Request{Actor: "source"}, "file", second)
	require.ErrorIs(t, err, intake.ErrNoRoom)
	refusal, _ := errors.AsType[*commands.Error](err)
	require.NotNil(t, refusal)
	assert.Equal(t, commands.Unavailable, refusal.Code, "so that its sender tries again")
	assert.Empty(t, decoding)
	op.Submit("parsed", "small")
}
