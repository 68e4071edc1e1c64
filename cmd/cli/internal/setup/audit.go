package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path/filepath"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/infra/coldstore"
)

func (in *Installation) AuditKeyFile() string {
	return cmp.Or(string(in.Config.Audit.KeyFile), filepath.Join(string(in.Config.Data), "audit.key"))
}

// checkAuditKey reads a key that the configuration names. One that is missing, serve would make.
func (in *Installation) checkAuditKey() error {
	cfg := in.Config.Audit
	if cfg.KeyFile == "" {
		return nil
	}
	if _, err := audit.PublicKeys(string(cfg.KeyFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cfg.Place.Errorf("audit.key_file: %w", err)
	}
	return nil
}

func addAudit(in *Installation, opts *app.Options) (err error) {
	cfg := in.Config.Audit
	// The key's own folder may be a secret store's, and read-only.
	opts.AuditKey = audit.KeyOptions{File: in.AuditKeyFile(), Optional: cfg.KeyFile == "", MemoryDir: string(in.Config.Data)}
	if cfg.Publish == "" {
		return nil
	}
	opts.TaskCrons[app.CheckpointTask] = string(cfg.Cron)
	u, err := url.Parse(cfg.Publish)
	if err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		opts.Checkpoints = checkpointEndpoint{u}
	} else if opts.Checkpoints, err = coldstore.Open(coldstore.Options{URL: cfg.Publish, Create: !in.OnlyLooks}); err != nil {
		return cfg.Place.Errorf("audit.publish: %w", err)
	}
	return nil
}

// checkpointEndpoint posts checkpoints to a URL.
type checkpointEndpoint struct{ url *url.URL }

// String leaves out all that may be a secret.
func (e checkpointEndpoint) String() string { return e.url.Scheme + "://" + e.url.Host }

func (e checkpointEndpoint) Put(ctx context.Context, name string, data io.Reader, _ int64) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), data)
	if err != nil {
		return errors.New("the URL cannot be used")
	}
	request.Header.Set("Content-Type", "text/plain; charset=utf-8")
	request.Header.Set("Idempotency-Key", name)
	request.Close = true
	// Following a redirect would turn the POST into a GET, whose success would prove nothing.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the URL
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
