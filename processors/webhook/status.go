package webhook

import (
	"net/http"
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
)

// What proxies such as Cloudflare's answer when they cannot get a reply from the server behind them.
const (
	statusOriginDown        = 521
	statusOriginNoHandshake = 522
	statusOriginUnreachable = 523
	statusOriginTimeout     = 524
	statusOriginUnknown     = 530
)

// verdict says what should come of a refusal. Wait is what the reply asks for, or zero.
func verdict(status int, err error, wait time.Duration) error {
	switch status {
	case http.StatusBadGateway, http.StatusGatewayTimeout, statusOriginTimeout:
		// A proxy says the same of a server that is down, and of one that this message crashes or stalls.
		return &attempt.Verdict{Err: err, Unavailable: true, Ambiguous: true, After: wait}
	case http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusServiceUnavailable,
		statusOriginDown, statusOriginNoHandshake, statusOriginUnreachable, statusOriginUnknown:
		return processors.Unavailable(err, wait)
	}
	switch {
	case status/100 == 4 && status != http.StatusRequestTimeout:
		return processors.Permanent(err)
	case wait > 0:
		return processors.RetryAt(err, time.Now().Add(wait))
	}
	return err
}
