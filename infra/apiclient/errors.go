package apiclient

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const maxProblemBytes = 64 << 10

type graphqlErrors []struct {
	Message    string `json:"message"`
	Extensions struct {
		Code Code `json:"code"`
	} `json:"extensions"`
}

// first stands for all: a list repeats the same error for each of its rows.
func (errs graphqlErrors) first(status int) *Error {
	return &Error{Status: status, Code: errs[0].Extensions.Code, Detail: errs[0].Message}
}

func (c *Client) refusal(response *http.Response) *Error {
	var body struct {
		Detail string        `json:"detail"`
		Errors graphqlErrors `json:"errors"`
	}
	// A proxy's own error page is no JSON, and leaves the body empty.
	_ = json.NewDecoder(io.LimitReader(response.Body, maxProblemBytes)).Decode(&body)
	refusal := &Error{Status: response.StatusCode, Detail: body.Detail}
	if len(body.Errors) > 0 {
		refusal = body.Errors.first(response.StatusCode)
	}
	refusal.RetryAfter = retryAfter(response.Header.Get("Retry-After"))
	switch location := response.Header.Get("Location"); {
	case refusal.Status == http.StatusUnauthorized && c.token == "":
		refusal.Detail = fmt.Sprintf("the node at %s needs a token. Give one with --token or JOBLEDGER_TOKEN; 'jobledger token create NAME --role ROLE' makes one", c.base)
	case refusal.Status == http.StatusUnauthorized:
		refusal.Detail = fmt.Sprintf("%s. Check --token or JOBLEDGER_TOKEN", strings.TrimSuffix(cmp.Or(refusal.Detail, "the token was refused"), "."))
	case location != "":
		refusal.Detail = fmt.Sprintf("%s redirects to %.200q. Give the node's own address as its URL", c.base, location)
	case refusal.Detail == "":
		refusal.Detail = fmt.Sprintf("%s answered %d %s and gave no cause. Check that a Jobledger node is running there",
			c.base, refusal.Status, http.StatusText(refusal.Status))
	}
	return refusal
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

func (c *Client) decode(response *http.Response, into any) error {
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(into); err != nil {
		return fmt.Errorf("the answer of %s (%.60q) cannot be read: %w. Check that it is a Jobledger node", c.base, response.Header.Get("Content-Type"), err)
	}
	return nil
}
