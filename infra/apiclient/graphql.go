package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Query runs a query and decodes its data into data. It asks a busy node again.
func (c *Client) Query(ctx context.Context, request Request, data any) error {
	return c.graphql(ctx, request, true, data)
}

// Mutate runs a mutation and decodes its data into data. It never repeats one that may have been carried out.
func (c *Client) Mutate(ctx context.Context, request Request, data any) error {
	return c.graphql(ctx, request, false, data)
}

// answer is a GraphQL response.
type answer struct {
	Data   json.RawMessage `json:"data"`
	Errors graphqlErrors   `json:"errors"`
}

func (c *Client) graphql(ctx context.Context, request Request, repeatable bool, data any) error {
	return c.post(ctx, request, "application/graphql-response+json, application/json;q=0.9", repeatable, func(response *http.Response) error {
		var got answer
		if err := c.decode(response, &got); err != nil {
			return err
		}
		if len(got.Errors) > 0 {
			return got.Errors.first(response.StatusCode)
		}
		if err := json.Unmarshal(got.Data, data); err != nil {
			return fmt.Errorf("the answer of %s is not what was asked for: %w", c.base, err)
		}
		return nil
	})
}

func (c *Client) post(ctx context.Context, request Request, accept string, repeatable bool, read func(*http.Response) error) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {accept}}
	if request.MinPosition != "" {
		header.Set("Jobledger-Min-Position", request.MinPosition)
	}
	return c.do(ctx, call{
		method: http.MethodPost, path: []string{"graphql"}, header: header, repeatable: repeatable,
		body: io.NewSectionReader(bytes.NewReader(body), 0, int64(len(body))),
	}, read)
}
