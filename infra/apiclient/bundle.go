package apiclient

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// DownloadBundle copies a queue's history with its proofs to w.
func (c *Client) DownloadBundle(ctx context.Context, w io.Writer, queue string) error {
	request := call{method: http.MethodGet, path: []string{"api", "audit", "bundle"}, query: url.Values{"queue": {queue}}, repeatable: true}
	return c.do(ctx, request, func(response *http.Response) error {
		if n, err := io.Copy(w, response.Body); err != nil {
			return fmt.Errorf("the bundle broke off after %d bytes: %w", n, err)
		}
		return nil
	})
}
