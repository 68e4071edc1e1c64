package apiclient

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
)

// Download copies the exact bytes of a job's part to w: its "payload", "result", "log" or "sent".
func (c *Client) Download(ctx context.Context, w io.Writer, id, part string) error {
	return c.download(ctx, w, part, nil, "api", "jobs", id, part)
}

// DownloadVersion writes one version of a job's payload. The submitted one is version 1.
func (c *Client) DownloadVersion(ctx context.Context, w io.Writer, id string, version int) error {
	return c.download(ctx, w, "payload", url.Values{"version": {strconv.Itoa(version)}}, "api", "jobs", id, "payload")
}

// DownloadExport copies a finished export's file to w.
func (c *Client) DownloadExport(ctx context.Context, w io.Writer, id string) error {
	return c.download(ctx, w, "export", nil, "api", "exports", id)
}

// DownloadBundle copies a queue's history with its proofs to w, and if asked those of its related queues.
func (c *Client) DownloadBundle(ctx context.Context, w io.Writer, queue string, related bool) error {
	query := url.Values{"queue": {queue}}
	if related {
		query.Set("related", "true")
	}
	return c.download(ctx, w, "bundle", query, "api", "audit", "bundle")
}

func (c *Client) download(ctx context.Context, w io.Writer, what string, query url.Values, path ...string) error {
	return c.do(ctx, call{method: http.MethodGet, path: path, query: query, repeatable: true}, func(response *http.Response) error {
		if n, err := io.Copy(w, response.Body); err != nil {
			return fmt.Errorf("the %s broke off after %d bytes: %w", what, n, err)
		}
		return nil
	})
}
