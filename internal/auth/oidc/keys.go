package oidc

import (
	"context"
	"crypto"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/jobledger/jobledger/internal/auth"
)

const (
	// keyLife is how late the withdrawal of a key may bite while the provider answers.
	keyLife = 5 * time.Minute
	// fetchPause keeps made-up tokens from flooding the provider.
	fetchPause       = 3 * time.Second
	fetchTimeout     = 5 * time.Second
	maxDocumentBytes = 1 << 20
)

// keyring is the provider's keys. While it is away, the last ones that were fetched stay in use.
type keyring struct {
	issuer string
	client *http.Client
	logger *slog.Logger
	turn   chan struct{}
	latest atomic.Pointer[fetch]
}

type fetch struct {
	at   time.Time
	keys []jose.JSONWebKey
	err  error
}

func (f *fetch) named(id string) (keys []crypto.PublicKey) {
	for i := 0; f != nil && i < len(f.keys); i++ {
		if id == "" || f.keys[i].KeyID == id {
			keys = append(keys, f.keys[i].Key)
		}
	}
	return keys
}

// forToken gives the keys that may have signed a token.
func (k *keyring) forToken(ctx context.Context, token string) ([]crypto.PublicKey, error) {
	var header struct{ Kid string }
	encoded, _, _ := strings.Cut(token, ".")
	if text, err := base64.RawURLEncoding.DecodeString(encoded); err != nil || json.Unmarshal(text, &header) != nil {
		return nil, reject("the token is not a JWT")
	}
	known := k.latest.Load()
	keys := known.named(header.Kid)
	if keys != nil && (time.Since(known.at) < keyLife || len(k.turn) > 0) {
		return keys, nil
	}
	select {
	case k.turn <- struct{}{}:
		defer func() { <-k.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if known = k.latest.Load(); known == nil || time.Since(known.at) > fetchPause {
		known = k.refresh(context.WithoutCancel(ctx), known)
	}
	switch keys = known.named(header.Kid); {
	case keys != nil:
		return keys, nil
	case known.err != nil:
		return nil, known.err
	}
	return nil, reject("the token is signed with a key that %s does not list", k.issuer)
}

func (k *keyring) refresh(ctx context.Context, before *fetch) *fetch {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	keys, err := k.download(ctx)
	if err != nil {
		k.logger.Warn("cannot fetch the OIDC provider's keys", "error", err)
		if err = fmt.Errorf("%w: %w", auth.ErrProviderAway, err); before != nil {
			keys = before.keys
		}
	}
	latest := &fetch{time.Now(), keys, err}
	k.latest.Store(latest)
	return latest
}

func (k *keyring) download(ctx context.Context) (keys []jose.JSONWebKey, _ error) {
	about, err := get[struct {
		Issuer string
		Keys   string `json:"jwks_uri"`
	}](ctx, k.client, strings.TrimSuffix(k.issuer, "/")+"/.well-known/openid-configuration")
	switch {
	case err != nil:
		return nil, err
	case about.Issuer != k.issuer:
		return nil, fmt.Errorf("the provider calls itself %.200q, and the configuration's issuer is %q. They must be the same", about.Issuer, k.issuer)
	case strings.HasPrefix(k.issuer, "https:") && !strings.HasPrefix(about.Keys, "https:"):
		return nil, errors.New("the provider's jwks_uri does not use https")
	}
	set, err := get[struct{ Keys []json.RawMessage }](ctx, k.client, about.Keys)
	if err != nil {
		return nil, err
	}
	for _, text := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(text) == nil && key.IsPublic() && key.Use != "enc" { // a set may hold kinds that are not known here
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func get[T any](ctx context.Context, client *http.Client, url string) (document T, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return document, err
	}
	response, err := client.Do(request)
	if err != nil {
		return document, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return document, fmt.Errorf("%s answers %s", url, response.Status)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDocumentBytes)).Decode(&document); err != nil {
		return document, fmt.Errorf("the answer of %s cannot be read: %w", url, err)
	}
	return document, nil
}
