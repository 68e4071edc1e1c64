// Package files makes jobs of the files in a folder: a local one, or one on an FTP, FTPS or SFTP server.
//
// Files are taken oldest first and only once complete. A file leaves the folder
// only after its job is durable, and carries a key made of its name, time and
// bytes, so a poller may die at any moment, or overlap another, without a job
// being lost or doubled. The poller keeps no state outside the folder.
package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
)

// Options says which files to take. Name and URL are required.
type Options struct {
	// Name is part of each file's key.
	Name string
	// URL is file:///path, or ftp, ftps or sftp://user@host/path.
	URL         string
	Pattern     string        // as for path.Match, in any case; "*"
	Every       time.Duration // between two looks; 1s
	Settle      time.Duration // for which a file must not change; 2s
	Marker      string        // an ending such as ".ok": a.xml then waits for a.xml.ok
	Delete      bool          // instead of moving to done/
	ContentType string        // by default it follows from the file's name
	MaxBytes    int64         // of a file; 64 MiB

	Password   string // instead of the URL's; also opens an encrypted private key
	PrivateKey string // sftp: the file of the user's key
	HostKey    string // sftp: the server's key, or its SHA256: fingerprint
	KnownHosts string // sftp: a known_hosts file, instead of HostKey
	CACert     string // ftps: a file of PEM certificates to trust instead of the system's
}

// File is a complete file.
type File struct {
	// Name is the file's name, with control characters and bytes that are not UTF-8 as %XX.
	Name string
	// Key is the same whenever this very file is taken, and differs for any other.
	Key         string
	ContentType string
	Data        []byte
}

// Submitter is where files go.
type Submitter interface {
	// Submit returns nil once all the files are durable, in order. It takes a key only once.
	// A *Refusal says that it took none, since one will never do. After any other error they come again.
	Submit(ctx context.Context, files []File) error
}

// Refusal is the fault of a file, not of the system.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// Observer is told how a source is doing.
type Observer interface {
	Healthy()           // it has looked, and all is well
	Active()            // it has taken files
	Failing(err error)  // it cannot go on for now
	Rejected(err error) // it has set one file aside
}

// Source is a folder to take files from.
type Source struct {
	opts Options
	open folder.Opener
}

// New checks the options, and connects to nothing. No error shows the URL.
func New(opts Options) (*Source, error) {
	opts.Pattern, opts.MaxBytes = strings.ToLower(cmp.Or(opts.Pattern, "*")), cmp.Or(opts.MaxBytes, 64<<20)
	opts.Every, opts.Settle = cmp.Or(opts.Every, time.Second), cmp.Or(opts.Settle, 2*time.Second)
	if _, err := path.Match(opts.Pattern, ""); err != nil || strings.Contains(opts.Pattern, "/") {
		return nil, fmt.Errorf("the pattern %q is not one for a file's name, such as *.xml", opts.Pattern)
	}
	if strings.ContainsAny(opts.Marker, `/\*?`) {
		return nil, fmt.Errorf("the marker %q is not the ending of a name, such as .ok", opts.Marker)
	}
	if opts.Every < 0 || opts.Settle < 0 || opts.MaxBytes < 0 {
		return nil, errors.New("a setting of the source is negative; leave it at zero for its default")
	}
	if opts.ContentType != "" {
		if err := domain.CheckName("content type", opts.ContentType); err != nil {
			return nil, err
		}
	}
	u, err := url.Parse(opts.URL)
	if err != nil {
		return nil, errors.New("the URL cannot be read. In a password, write special characters as %XX")
	}
	open, err := folder.At(u, folder.Access{
		Password: opts.Password, PrivateKey: opts.PrivateKey, HostKey: opts.HostKey, KnownHosts: opts.KnownHosts, CACert: opts.CACert,
	})
	if err != nil {
		return nil, err
	}
	return &Source{opts, open}, nil
}

// Run polls until ctx ends. It outlasts every failure, and tells the observer of it.
func (s *Source) Run(ctx context.Context, to Submitter, observer Observer) {
	p := poller{Source: s, to: to, observer: observer}
	p.run(ctx)
}
