package nettest_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/tests/nettest"
)

func TestFaultsComeAndGo(t *testing.T) {
	var served atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served.Add(1) }))
	t.Cleanup(server.Close)
	proxy := nettest.NewProxy(t, "tcp", server.Listener.Addr().String())
	post := func(timeout time.Duration) error {
		client := http.Client{Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true}}
		response, err := client.Post("http://"+proxy.Addr()+"/order", "", nil)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	proxy.Refuse()
	assert.Error(t, post(time.Minute))
	proxy.Restore()
	proxy.DropReply("/order")
	assert.ErrorIs(t, post(time.Minute), io.EOF)
	assert.EqualValues(t, 1, served.Load(), "only the reply was lost")
	proxy.Freeze()
	assert.ErrorIs(t, post(100*time.Millisecond), context.DeadlineExceeded)
	assert.EqualValues(t, 1, served.Load())
	proxy.Restore()
	assert.NoError(t, post(time.Minute))
}
