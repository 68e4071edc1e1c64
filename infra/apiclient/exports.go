package apiclient

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

// DownloadExport copies a finished export's file to w.
func (c *Client) DownloadExport(ctx context.Context, w io.Writer, id string) error {
	return c.do(ctx, call{method: http.MethodGet, path: []string{"api", "exports", id}, repeatable: true}, func(response *http.Response) error {
		if n, err := io.Copy(w, response.Body); err != nil {
			return fmt.Errorf("the export broke off after %d bytes: %w", n, err)
		}
		return nil
	})
}
