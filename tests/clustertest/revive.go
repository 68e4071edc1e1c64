//go:build unix

package clustertest

import (
	"io"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
)

// Revive is Restart for a node that may not become ready. It waits only until the node listens.
func (n *Node) Revive() {
	n.t.Helper()
	if n.Running() {
		n.Kill()
	}
	n.launch()
	const prefix = "Listening on "
	n.AwaitOutput(prefix)
	_, rest, _ := strings.Cut(n.Stdout(), prefix)
	n.URL, _, _ = strings.Cut(rest, "\n")
	var err error
	n.Client, err = apiclient.New(apiclient.Options{URL: n.URL, Token: n.cluster.Token})
	require.NoError(n.t, err)
	n.t.Cleanup(n.Client.Close)
}

// Readiness returns what the node answers at /readyz, or why it does not.
func (n *Node) Readiness() (ready bool, why string) {
	response, err := http.Get(n.URL + "/readyz")
	if err != nil {
		return false, err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // the status is the answer
	return response.StatusCode == http.StatusOK, string(body)
}
