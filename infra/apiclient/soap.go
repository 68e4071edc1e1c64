package apiclient

import (
	"context"
	"io"
	"net/http"

	"github.com/jobledger/jobledger/processors/idoc/soap"
)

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
	if s.Key != "" {
		job["idempotencyKey"] = s.Key
	}
	var data struct{ SubmitJobs Receipt }
	err = c.graphql(ctx, Request{
		Document:  `mutation($job: JobInput!) { submitJobs(jobs: [$job]) { jobs { id queue duplicate } position } }`,
		Variables: Variables{"job": job},
	}, s.Key != "", &data)
	return data.SubmitJobs, err
}
