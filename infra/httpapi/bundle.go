package httpapi

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// maxBundles is how many bundles a node writes at once, since each reads all seals.
	maxBundles = 2
	// bundleTimeout is how long a request may wait for its turn and for the seal.
	bundleTimeout = time.Minute
)

// bundles is the route that exports a queue's history with proofs.
func (s *server) bundles() Mount {
	turns := make(chan struct{}, maxBundles)
	return Mount{Pattern: audit.BundlePath, Permission: auth.ReadContent, Handler: s.only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), bundleTimeout)
		defer cancel()
		queue, err := s.bundleQueue(ctx, r)
		if err != nil {
			return err
		}
		related, err := switchOf(r, "related")
		if err != nil {
			return err
		}
		// A browser drops the end of an answer that breaks off, and with it the cause. Such a client checks the last line itself.
		checksEnd, err := switchOf(r, "checks_end")
		if err != nil {
			return err
		}
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-ctx.Done():
			return refuse(http.StatusServiceUnavailable, "this node is writing %d bundles already. Try again", maxBundles)
		}
		bundle, err := s.Sealer.Export(ctx, queue)
		if refusal, refused := errors.AsType[audit.Refusal](err); refused {
			return refuse(http.StatusConflict, "%v", refusal)
		}
		if err == nil && related {
			err = s.addRelated(ctx, bundle, queue)
		}
		if err != nil {
			return err
		}
		reading.Of(ctx).Queue(domain.ReadBundle, queue)
		describeBundle(w.Header(), queue, related)
		if r.Method == http.MethodHead {
			return nil
		}
		_ = http.NewResponseController(w).Flush() // the first write would tell
		if err := bundle.Write(r.Context(), bundleWriter{w}); err != nil {
			s.Logger.Warn("a bundle broke off", "queue", queue, "error", err)
			if checksEnd {
				return nil
			}
			_ = http.NewResponseController(w).Flush() // its last line has the cause
			panic(http.ErrAbortHandler)
		}
		return nil
	})}
}

func (s *server) bundleQueue(ctx context.Context, r *http.Request) (string, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("export a whole history"); err != nil {
		return "", err
	}
	params, err := queryOf(r, "queue", "related", "checks_end")
	if err != nil {
		return "", err
	}
	queue := params.Get("queue")
	if len(params["queue"]) != 1 {
		return "", refuse(http.StatusBadRequest, "name one queue, as in %s?queue=A000123", audit.BundlePath)
	}
	if err := domain.CheckName("queue", queue); err != nil {
		return "", refuse(http.StatusBadRequest, "%v", err)
	}
	if queue, err = s.Reads.ResolveQueue(ctx, queue); err != nil {
		return "", err
	}
	if own, err := s.Sealer.History.WalkStream(ctx, domain.QueueStream(queue), 0, 1); errors.Is(err, history.ErrUnreadable) {
		return "", refuse(http.StatusConflict, "%v", err) // as when it differs from the seals: asking again does not help
	} else if err != nil || len(own) > 0 {
		return queue, err
	}
	page, err := s.Reads.History(ctx, queue, query.Paging{First: 1}) // it may have had only units
	if err == nil && len(page.Items) == 0 {
		err = refuse(http.StatusNotFound, "there is no queue %q", queue)
	}
	return queue, err
}

func switchOf(r *http.Request, name string) (bool, error) {
	switch values := r.URL.Query()[name]; {
	case len(values) == 0:
		return false, nil
	case len(values) == 1 && (values[0] == "true" || values[0] == "false"):
		return values[0] == "true", nil
	default:
		return false, refuse(http.StatusBadRequest, "%s is %.60q; give it once, as true or false", name, values)
	}
}

// addRelated adds to a bundle the queues that are related to its own, and notes that those are read too.
func (s *server) addRelated(ctx context.Context, bundle *audit.Bundle, queue string) error {
	related, err := s.Reads.VisibleTo(auth.PrincipalOf(ctx)).Related(ctx, queue)
	if err != nil {
		return err
	}
	bundle.AddRelated(related.Queues, related.LeftOut)
	for _, name := range related.Queues {
		reading.Of(ctx).Queue(domain.ReadBundle, name)
	}
	return nil
}

func describeBundle(header http.Header, queue string, related bool) {
	name := fileStem(queue)
	if related {
		name += "-related"
	}
	header.Set("Content-Type", "application/jsonl")
	attach(header, name+".bundle.jsonl")
}

// bundleWriter lets a download take any time, for as long as each piece takes little.
type bundleWriter struct{ to http.ResponseWriter }

func (w bundleWriter) Write(p []byte) (int, error) {
	_ = http.NewResponseController(w.to).SetWriteDeadline(time.Now().Add(idleTime))
	return w.to.Write(p)
}
