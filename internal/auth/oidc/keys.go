package oidc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/jobledger/jobledger/internal/auth"
)

const (
	// keyLife is how long a key that the provider has withdrawn may still be accepted, as long as the provider answers.
	keyLife = 5 * time.Minute
	// fetchPause keeps made-up tokens from flooding the provider.
	fetchPause       = 3 * time.Second
	fetchTimeout     = 5 * time.Second
	maxDocumentBytes = 1 << 20
)

// keyring decides when the provider is asked for its keys. Left to itself, go-oidc's key set would keep a
// withdrawn key for ever, and ask again for every bad token. So each set is fetched once, and then replaced.
type keyring struct {
	*Options
	turn   chan struct{}
	latest atomic.Pointer[fetch]
}

// fetch is the latest attempt to get the keys. If it has failed, it has those of the one before.
type fetch struct {
	at   time.Time
	keys oidc.KeySet
	err  error
}

// verify returns the payload of a token that the provider has signed.
func (k *keyring) verify(ctx context.Context, token string) ([]byte, error) {
	known := k.latest.Load()
	payload, err := known.keys.VerifySignature(ctx, token)
	if err == nil && (time.Since(known.at) < keyLife || len(k.turn) > 0) {
		return payload, nil
	}
	select {
	case k.turn <- struct{}{}:
		defer func() { <-k.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if time.Since(k.latest.Load().at) > fetchPause {
		k.refresh(context.WithoutCancel(ctx), token)
	}
	known = k.latest.Load()
	payload, err = known.keys.VerifySignature(ctx, token)
	switch {
	case err == nil || ctx.Err() != nil:
		return payload, err
	case known.err != nil:
		return nil, known.err
	}
	return nil, reject("the token's signature is wrong, or made with a key that %s does not list", k.Issuer)
}

func (k *keyring) refresh(ctx context.Context, token string) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	keys, err := k.download(ctx, token)
	if err != nil {
		err = fmt.Errorf("%w: %.500s", auth.ErrProviderAway, err.Error()) // it may quote a whole page
		k.Logger.Warn("cannot fetch the OIDC provider's keys", "error", err)
		keys = k.latest.Load().keys
	}
	k.latest.Store(&fetch{time.Now(), keys, err})
}

// download takes a token, since a key set reads its keys only when it has one to verify.
func (k *keyring) download(ctx context.Context, token string) (oidc.KeySet, error) {
	ctx = oidc.ClientContext(ctx, &http.Client{Transport: &snapshot{ctx: ctx, client: k.Client}})
	provider, err := oidc.NewProvider(ctx, k.Issuer)
	if err != nil {
		return nil, err
	}
	var about struct {
		Keys string `json:"jwks_uri"`
	}
	if err := provider.Claims(&about); err != nil {
		return nil, err
	}
	if strings.HasPrefix(k.Issuer, "https:") && !strings.HasPrefix(about.Keys, "https:") {
		return nil, errors.New("the provider's jwks_uri does not use https")
	}
	keys := oidc.NewRemoteKeySet(ctx, about.Keys)
	_, err = keys.VerifySignature(ctx, token)
	return keys, errors.Unwrap(err) // only a failure to fetch has a cause
}

// snapshot is a transport that repeats its answer when it is asked for the same URL again.
// A key set makes one request at a time.
type snapshot struct {
	ctx    context.Context
	client *http.Client
	url    string
	body   []byte
}

func (s *snapshot) RoundTrip(request *http.Request) (*http.Response, error) {
	if url := request.URL.String(); url != s.url {
		response, err := s.client.Do(request.WithContext(s.ctx))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("the answer is %s", response.Status)
		}
		if s.body, err = io.ReadAll(io.LimitReader(response.Body, maxDocumentBytes)); err != nil {
			return nil, err
		}
		s.url = url
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(s.body))}, nil
}

// signatureCheck is the keyring as the key set for one token. It keeps the error, of which a verifier passes on only the text.
type signatureCheck struct {
	keys *keyring
	err  error
}

func (c *signatureCheck) VerifySignature(ctx context.Context, token string) (payload []byte, _ error) {
	payload, c.err = c.keys.verify(ctx, token)
	return payload, c.err
}
