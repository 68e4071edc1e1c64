package apiclient

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// askFirstAbove is the size from which a node may refuse a payload before it is sent.
const askFirstAbove = 1 << 20

// Submit hands one message to the node.
func (c *Client) Submit(ctx context.Context, s Submission) (receipt Receipt, err error) {
	if isSOAP(s) {
		return c.submitByGraphQL(ctx, s)
	}
	query := url.Values{"queue": s.Queues, "depends_on": s.DependsOn}
	if !s.RunAt.IsZero() {
		query.Set("run_at", s.RunAt.UTC().Format(time.RFC3339Nano))
	}
	header := http.Header{"Content-Type": {cmp.Or(s.ContentType, "application/octet-stream")}, "Accept": {"application/json"}}
	if s.Key != "" {
		if err := domain.CheckName("idempotency key", s.Key); err != nil {
			return receipt, err
		}
		header.Set("Idempotency-Key", s.Key)
	}
	if s.Payload != nil && s.Payload.Size() > askFirstAbove {
		header.Set("Expect", "100-continue")
	}
	err = c.do(ctx, call{
		method: http.MethodPost, path: []string{"api", "jobs", s.Type}, query: query, header: header, body: s.Payload, repeatable: s.Key != "",
	}, func(response *http.Response) error { return c.decode(response, &receipt) })
	if err == nil && len(receipt.Jobs) == 0 {
		err = fmt.Errorf("the answer of %s names no job. Check that it is a Jobledger node", c.base)
	}
	return receipt, err
}
