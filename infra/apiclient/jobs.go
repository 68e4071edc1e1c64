package apiclient

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/idoc/soap"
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
	if s.Priority != 0 {
		query.Set("priority", s.Priority.String())
	}
	header := http.Header{"Content-Type": {cmp.Or(s.ContentType, "application/octet-stream")}, "Accept": {"application/json"}}
	if s.Key != "" {
		if err := domain.CheckName("idempotency key", s.Key); err != nil {
			return receipt, err
		}
		header.Set("Idempotency-Key", s.Key)
	}
	if s.FileName != "" {
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": s.FileName}))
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

func isSOAP(s Submission) bool {
	if s.Payload == nil {
		return false
	}
	head, _ := io.ReadAll(io.NewSectionReader(s.Payload, 0, soap.HeadBytes)) // a read that fails will fail again when it is sent
	return soap.Detect(http.Header{"Content-Type": {s.ContentType}}, head) != nil
}

// submitByGraphQL is for SOAP envelopes. The route for submissions answers those in SOAP, which names no jobs.
func (c *Client) submitByGraphQL(ctx context.Context, s Submission) (Receipt, error) {
	payload, err := io.ReadAll(io.NewSectionReader(s.Payload, 0, s.Payload.Size()))
	if err != nil {
		return Receipt{}, err
	}
	job := Variables{"type": s.Type, "payload": Variables{"base64": payload, "contentType": s.ContentType}, "queues": s.Queues, "dependsOn": s.DependsOn}
	if !s.RunAt.IsZero() {
		job["runAt"] = s.RunAt.UTC()
	}
	if s.Priority != 0 {
		job["priority"] = strings.ToUpper(s.Priority.String())
	}
	if s.Key != "" {
		job["idempotencyKey"] = s.Key
	}
	if s.FileName != "" {
		job["fileName"] = s.FileName
	}
	var data struct{ SubmitJobs Receipt }
	err = c.graphql(ctx, Request{
		Document:  `mutation($job: JobInput!) { submitJobs(jobs: [$job]) { jobs { id queue duplicate } position } }`,
		Variables: Variables{"job": job},
	}, s.Key != "", &data)
	return data.SubmitJobs, err
}
