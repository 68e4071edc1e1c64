// Package coldstore keeps files in a folder or an S3 bucket.
//
// A file appears whole or not at all, and is durable once Put has returned.
package coldstore

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
)

// Options says which store to open.
type Options struct {
	// URL is file:///folder, or s3://[key:secret@]bucket[/prefix][?endpoint=URL&region=NAME].
	URL string
	// Create makes a folder that is missing, if it can. One that vanishes later is never made again.
	Create bool
}

// Open checks the URL. It does not need the store to be there: each later call says if it is not.
func Open(opts Options) (ledger.ColdStore, error) {
	if err := redact.CheckURL(opts.URL); err != nil {
		return nil, err
	}
	// The messages leave the URL out, since it may hold a secret.
	u, err := url.Parse(opts.URL)
	switch {
	case err != nil:
		return nil, errors.New("the storage's URL cannot be read. In a secret or a path, write special characters as %XX")
	case u.Scheme == "file":
		return openFolder(u, opts.Create)
	case u.Scheme == "s3":
		return openBucket(u)
	}
	return nil, errors.New("the storage's URL must be like file:///srv/cold or s3://bucket/prefix")
}

func checkName(name string) error {
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("%q is no name for a file in cold storage", name)
	}
	return nil
}
