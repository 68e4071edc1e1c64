package webhook

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	tokenTimeout = 20 * time.Second
	// A token is renewed when a quarter of its life is left, or this much if that is less.
	maxRenewalLead = time.Minute
)

// OAuth2 is the client credentials grant. The token endpoint is called with the certificates of the [Options].
type OAuth2 struct {
	TokenURL               string
	ClientID, ClientSecret string
	Scopes                 []string
	// Parameters are further ones for the token endpoint, such as audience or resource.
	Parameters map[string]string
}

// tokenCache holds the one token that all jobs of a processor share.
type tokenCache struct {
	config  clientcredentials.Config
	client  *http.Client
	origin  string
	secrets hider

	lock     chan struct{} // guards the rest; unlike a mutex, a job can stop waiting for it
	token    string
	renewAt  time.Time // zero if the token came without an expiry
	failure  error
	failedAt time.Time
}

func newTokenCache(options OAuth2, client *http.Client, secrets hider) (*tokenCache, error) {
	u, err := url.Parse(options.TokenURL)
	if err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("oauth2 needs a token_url such as https://host/token, without a user or password")
	}
	c := &tokenCache{client: client, origin: origin(u), secrets: secrets.with(secretsOfURL(u)...), lock: make(chan struct{}, 1)}
	c.config = clientcredentials.Config{
		TokenURL: options.TokenURL,
		// A secret that was read from a file often ends in a newline.
		ClientID:       strings.TrimSpace(options.ClientID),
		ClientSecret:   strings.TrimSpace(options.ClientSecret),
		Scopes:         options.Scopes,
		EndpointParams: url.Values{},
	}
	if c.config.ClientID == "" || c.config.ClientSecret == "" {
		return nil, errors.New("oauth2 needs a client_id and a client_secret that are not empty")
	}
	c.secrets = c.secrets.with(basic(url.QueryEscape(c.config.ClientID), url.QueryEscape(c.config.ClientSecret)))
	for name, value := range options.Parameters {
		if slices.Contains([]string{"grant_type", "scope", "client_id", "client_secret"}, name) {
			return nil, fmt.Errorf("oauth2 sets the parameter %s itself. Remove it", name)
		}
		c.config.EndpointParams.Set(name, value)
	}
	return c, nil
}

// get returns a token, and asks for a new one if it has only the one that was refused.
// Jobs that wait meanwhile share the answer, whether that is a token or a failure.
func (c *tokenCache) get(ctx context.Context, refused string) (string, error) {
	// A job's timeout would use an attempt for an endpoint that hangs.
	resume := attempt.PauseTimeout(ctx)
	defer resume()
	asked := time.Now()
	select {
	case c.lock <- struct{}{}:
		defer func() { <-c.lock }()
	case <-ctx.Done():
		return "", c.noToken(ctx, ctx.Err())
	}
	fresh := c.renewAt.IsZero() || time.Now().Before(c.renewAt)
	if c.token != "" && c.token != refused && fresh {
		return c.token, nil
	}
	if c.failedAt.After(asked) {
		return "", c.failure
	}
	c.token = ""
	token, err := c.fetch(ctx)
	if err != nil {
		err = c.noToken(ctx, err)
		if ctx.Err() == nil {
			c.failure, c.failedAt = err, time.Now()
		}
		return "", err
	}
	c.token, c.renewAt = token.AccessToken, token.Expiry
	if !token.Expiry.IsZero() {
		c.renewAt = token.Expiry.Add(-min(time.Until(token.Expiry)/4, maxRenewalLead))
	}
	return c.token, nil
}

func (c *tokenCache) fetch(ctx context.Context) (*oauth2.Token, error) {
	// WithTimeout would set no timer where the job's own deadline, which is paused, seems nearer.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(tokenTimeout, func() { cancel(context.DeadlineExceeded) })
	defer timer.Stop()
	return c.config.Token(context.WithValue(ctx, oauth2.HTTPClient, c.client))
}

// remedies holds the error codes of RFC 6749. Any other is the server's own text, and stays out of a summary.
var remedies = map[string]string{
	"invalid_client":         "Check client_id and client_secret",
	"invalid_grant":          "Check client_id and client_secret",
	"invalid_scope":          "Check scopes",
	"invalid_request":        "Check scopes and parameters",
	"unauthorized_client":    "Allow this client the grant client_credentials",
	"unsupported_grant_type": "Allow this client the grant client_credentials",
}

// noToken is an outage whatever its cause: no job is to blame, and all need the token.
func (c *tokenCache) noToken(ctx context.Context, err error) error {
	words := "no OAuth2 token from " + c.origin
	refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return c.secrets.wrap(words, err)
	case !answered:
		return processors.Unavailable(c.secrets.wrap(words, err), 0)
	}
	reply := refusal.Response
	summary := words + ", which answered " + statusText(reply.StatusCode)
	if remedy, known := remedies[refusal.ErrorCode]; known {
		summary += " (" + refusal.ErrorCode + "). " + remedy
	} else if reply.StatusCode == http.StatusUnauthorized {
		summary += ". " + remedies["invalid_client"]
	}
	// A 2xx reply that is refused for its error code may hold a token too.
	said := []byte(refusal.ErrorCode + " " + refusal.ErrorDescription)
	if reply.StatusCode/100 != 2 {
		said = refusal.Body
	}
	text := redact.Join(summary, c.secrets.quote(said, reply.Header))
	return processors.Unavailable(processors.WithSummary(errors.New(text), summary), retryAfter(reply.Header))
}
