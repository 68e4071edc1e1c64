package webhook

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const maxKeys = 8

var signatureHeaders = []string{standardwebhooks.HeaderWebhookID, standardwebhooks.HeaderWebhookTimestamp, standardwebhooks.HeaderWebhookSignature}

// signer signs requests by Standard Webhooks, with each of its keys. Without keys it does nothing.
type signer []*standardwebhooks.Webhook

func newSigner(keys []string) (signer, error) {
	if len(keys) > maxKeys {
		return nil, fmt.Errorf("sign has %d keys; the limit is %d", len(keys), maxKeys)
	}
	var s signer
	for i, written := range keys {
		key, err := standardwebhooks.NewWebhook(strings.TrimSpace(written))
		if err != nil {
			return nil, fmt.Errorf("key %d of sign is empty or not in base64, with or without whsec_ before it. 'openssl rand -base64 32' makes one", i+1)
		}
		s = append(s, key)
	}
	return s, nil
}

// sign sets the headers. The time is that of this request, since receivers refuse an old one.
func (s signer) sign(header http.Header, id string, body []byte) error {
	if len(s) == 0 {
		return nil
	}
	now := time.Now()
	var signatures []string
	for _, key := range s {
		signature, err := key.Sign(id, now, body)
		if err != nil {
			return err
		}
		signatures = append(signatures, signature)
	}
	header.Set(standardwebhooks.HeaderWebhookID, id)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return nil
}
