package webhook_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
)

func newProcessor(t *testing.T, options webhook.Options) processors.Processor {
	t.Helper()
	p, err := webhook.New(options)
	require.NoError(t, err)
	return p
}

// run makes an attempt at a copy of the job, which has this material.
func run(ctx context.Context, p processors.Processor, material string) (*attempt.Record, error) {
	own, record := job, new(attempt.Record)
	own.Attributes = map[string]string{"material": material}
	return record, p.Process(ctx, attempt.Bind(&own, record))
}

func mapTo(text string) processors.Mapping {
	return func(context.Context, *processors.Job) (processors.Payload, error) {
		return processors.Payload{ContentType: "application/json", Data: []byte(text)}, nil
	}
}

func TestAValueStaysTextInThePathAndInTheQuery(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /Geräte/{material}/stock", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "%s\n%q", r.PathValue("material"), map[string][]string(r.URL.Query()))
	})
	p := newProcessor(t, webhook.Options{Method: "PUT", URL: serve(t, mux.ServeHTTP).URL + "/Geräte/{material}/stock?m={material}&f={{a b}}&q={queue}&id={id}"})
	for _, material := range []string{"PUMP-100", "../a/b", "a b+c", "a?b=1&c#d", "50%2F", "Düse;1", `a\b`, "{id}", "..."} {
		record, err := run(t.Context(), p, material)
		require.NoError(t, err, material)
		_, body := result(t, record)
		query := map[string][]string{"m": {material}, "f": {"{a b}"}, "q": {job.Queue}, "id": {job.ID.String()}}
		assert.Equal(t, fmt.Sprintf("%s\n%q", material, query), body)
	}
}

func TestAValueThatCannotStandInAURLFailsTheJobAndNothingIsSent(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	p := newProcessor(t, webhook.Options{URL: server.URL + "/materials/{material}"})
	for _, material := range []string{"", ".", ".."} {
		_, err := run(t.Context(), p, material)
		assert.Equal(t, "fails", outcome(err), material)
		assert.Contains(t, redact.Summary(err), "{material}")
	}
}

func TestTheMethodAndTheMapDecideTheBody(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s|%s|%s", r.Method, r.Header.Get("Content-Type"), body)
	})
	for want, options := range map[string]webhook.Options{
		"PATCH|text/xml|<a>\xfc</a>": {Method: "PATCH"},
		"POST|application/json|{}":   {Map: mapTo("{}")},
		"GET||":                      {Method: "GET"},
		"DELETE||":                   {Method: "DELETE"},
		"DELETE|application/json|{}": {Method: "DELETE", Map: mapTo("{}")},
	} {
		options.URL = server.URL
		record, err := run(t.Context(), newProcessor(t, options), "")
		require.NoError(t, err)
		_, body := result(t, record)
		assert.Equal(t, want, body)
	}
}

func TestAGetThatIsSentToALoginPageIsNoSuccess(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/login" {
			http.Redirect(w, r, "/login", http.StatusFound)
		}
	})
	assert.Equal(t, "fails", outcome(deliverWith(t, webhook.Options{Method: "GET", URL: server.URL})))
}

func TestEachKeySignsTheBytesThatAreSentUnderTheJobsID(t *testing.T) {
	keys := []string{"whsec_b2xkLWtleS1vbGQta2V5LW9sZC1rZXkh", "bmV3LWtleS1uZXcta2V5LW5ldy1rZXkh\n"}
	verify := func(key string, body []byte, header http.Header) error {
		verifier, err := standardwebhooks.NewWebhook(strings.TrimSpace(key))
		if err != nil {
			return err
		}
		return verifier.Verify(body, header)
	}
	server := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, `{"text":"Düse"}`, string(body))
		assert.Equal(t, job.ID.String(), r.Header.Get("Webhook-Id"))
		assert.NoError(t, verify(keys[0], body, r.Header))
		assert.NoError(t, verify(keys[1], body, r.Header))
		assert.ErrorIs(t, verify("b3RoZXI=", body, r.Header), standardwebhooks.ErrNoMatchingSignature)
	})
	require.NoError(t, deliverWith(t, webhook.Options{URL: server.URL, Sign: keys, Map: mapTo(`{"text":"Düse"}`)}))
}

func TestSucceedsJudgesAWholeReplyAndARefusedOneStaysReadable(t *testing.T) {
	long := strings.Repeat("x", 2000)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/ok":
			fmt.Fprint(w, "ok")
		case "/error":
			fmt.Fprintf(w, "no plant 7 for %s %s end", r.Header.Get("X-Key"), long)
		case "/huge":
			fmt.Fprint(w, "ok", strings.Repeat(" ", 1<<20))
		case "/broken":
			w.Header().Set("Content-Length", "10")
			fmt.Fprint(w, "ok")
		}
	})
	p := newProcessor(t, webhook.Options{
		URL: server.URL + "/{material}", Headers: map[string]string{"X-Key": "secret-key"},
		Succeeds: func(ctx context.Context, job *processors.Job) (bool, error) {
			output, err := job.Output(ctx)
			return strings.HasPrefix(string(output.Data), "ok"), err
		},
	})
	for path, want := range map[string]string{"ok": "succeeds", "error": "fails", "huge": "fails", "broken": "uses an attempt"} {
		_, err := run(t.Context(), p, path)
		assert.Equal(t, want, outcome(err), path)
	}
	record, err := run(t.Context(), p, "error")
	assert.ErrorContains(t, err, "succeeds is false for its reply: no plant 7 for ***")
	assert.NotContains(t, redact.Summary(err), "plant")
	assert.Contains(t, string(record.Log()), "no plant 7 for *** "+long+" end")
}

func TestOptionsThatCannotWorkAreRefusedAtOnce(t *testing.T) {
	const url = "https://127.0.0.1/hook"
	grant := &webhook.OAuth2{TokenURL: url, ClientID: "id", ClientSecret: "hush-hush"}
	for _, c := range []struct {
		cause   string
		options webhook.Options
	}{
		{"path or query", webhook.Options{URL: "https://{plant}.localhost/hush"}},
		{"path or query", webhook.Options{URL: "https://127.0.0.1{plant}/hush"}},
		{"path or query", webhook.Options{URL: "https://127.0.0.1:{port}/hush"}},
		{"path or query", webhook.Options{URL: "{scheme}://127.0.0.1/hush"}},
		{"such as https://host/path", webhook.Options{URL: "127.0.0.1:9000/hush/{id}"}},
		{"is not sent", webhook.Options{URL: url + "#hush{id}"}},
		{"write it twice", webhook.Options{URL: url + `?filter={"hush":1}`}},
		{"write it twice", webhook.Options{URL: url + "/{hush"}},
		{"is not one of", webhook.Options{URL: url, Method: "CONNECT"}},
		{"GET sends no body", webhook.Options{URL: url, Method: "GET", Map: mapTo("1")}},
		{"key 2 of sign", webhook.Options{URL: url, Sign: []string{"b2xk", "hush hush!"}}},
		{"key 1 of sign", webhook.Options{URL: url, Sign: []string{"whsec_"}}},
		{"sign sets the headers", webhook.Options{URL: url, Sign: []string{"b2xk"}, Headers: map[string]string{"webhook-id": "hush"}}},
		{"Keep one", webhook.Options{URL: url, OAuth2: grant, Headers: map[string]string{"authorization": "hush"}}},
		{"Keep one", webhook.Options{URL: "https://me:hush@127.0.0.1/", OAuth2: grant}},
		{"token_url", webhook.Options{URL: url, OAuth2: &webhook.OAuth2{TokenURL: "hush", ClientID: "id", ClientSecret: "hush"}}},
		{"not empty", webhook.Options{URL: url, OAuth2: &webhook.OAuth2{TokenURL: url, ClientID: "id", ClientSecret: "\n"}}},
	} {
		_, err := webhook.New(c.options)
		require.ErrorContains(t, err, c.cause)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func TestAMapThatFailsSendsNothing(t *testing.T) {
	server := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	unknown := errors.New("no such unit")
	assert.ErrorIs(t, deliverWith(t, webhook.Options{URL: server.URL, Map: func(context.Context, *processors.Job) (processors.Payload, error) {
		return processors.Payload{}, unknown
	}}), unknown)
}
