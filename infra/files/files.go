// Package files makes jobs of the files in a folder: a local one, or one on an FTP, FTPS or SFTP server.
//
// Files are taken oldest first and only with evidence that they are whole. A file leaves the
// folder only after its job is durable, and carries a key made of its name, time and
// bytes, so a poller may die at any moment, or overlap another, without a job
// being lost or doubled. The poller keeps no state outside the folder.
//
// A [Destination] is the other direction: such a folder, as the file processor writes to it.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/redact"
)

// Options says which files to take. Name, URL and Type are required.
type Options struct {
	// Name is part of each file's key, and of the actor who submits it.
	Name   string
	Type   string   // of the jobs
	Queues []string // beside the one that the type works out
	// Priority is by default the type's.
	Priority domain.Priority
	// Unordered gives each job that has no queue one of its own. Otherwise they share the queue source:NAME.
	Unordered bool
	// Agent, on an agent, is its name. The shared queue is then source:NAME@AGENT, since many sites may use one name.
	Agent string
	// URL is file:///path, or ftp, ftps or sftp://user@host/path.
	URL     string
	Pattern string        // as for path.Match, in any case, and with {a,b}; "*"
	Every   time.Duration // between two looks; 1s
	// Settle is for how long a file must not change; 2s. Setting it vouches that no upload pauses for longer.
	Settle      time.Duration
	Renamed     bool   // vouches that a file gets its name only once it is whole
	Marker      string // an ending such as ".ok": a.xml then waits for a.xml.ok
	Delete      bool   // instead of moving to done/
	ContentType string // by default it follows from the file's name
	MaxBytes    int64  // of a file; 64 MiB

	Password   string // instead of the URL's; also opens an encrypted private key
	PrivateKey string // sftp: the file of the user's key
	HostKey    string // sftp: the server's key, or its SHA256: fingerprint
	KnownHosts string // sftp: a known_hosts file, instead of HostKey
	CACert     string // ftps: a file of PEM certificates to trust instead of the system's
}

func (o *Options) sharedQueue() string {
	switch {
	case o.Unordered:
		return ""
	case o.Agent != "":
		return "source:" + o.Name + "@" + o.Agent
	}
	return "source:" + o.Name
}

// Source is a folder to take files from.
type Source struct {
	opts     Options
	patterns []string
	open     folder.Opener
	local    bool
	request  domain.Request
	queue    string // of the jobs that get none otherwise; empty if they share none
	settle   time.Duration
	// longHold is for how long one file may hold the others back before it is rejected or the source fails.
	longHold time.Duration
	// stallAfter is for how long an upload may pause before the source fails.
	stallAfter time.Duration
}

// New checks the options, and connects to nothing. No error shows the URL.
func New(opts Options) (*Source, error) {
	opts.MaxBytes = cmp.Or(opts.MaxBytes, 64<<20)
	opts.Every = cmp.Or(opts.Every, time.Second)
	patterns, err := parsePattern(cmp.Or(opts.Pattern, "*"), opts.Marker)
	if err != nil {
		return nil, err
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
	request := domain.Request{Actor: "source:" + opts.Name}
	// Submit would refuse it too, but that would be blamed on the files.
	if err := domain.CheckName("actor's name", request.Actor); err != nil {
		return nil, err
	}
	queue := opts.sharedQueue()
	if queue != "" {
		if err := domain.CheckName("name of the source's queue", queue); err != nil {
			return nil, err
		}
	}
	open, local, err := folderAt(opts.URL, folder.Access{
		Password: opts.Password, PrivateKey: opts.PrivateKey, HostKey: opts.HostKey, KnownHosts: opts.KnownHosts, CACert: opts.CACert,
	})
	if err != nil {
		return nil, err
	}
	return &Source{
		opts: opts, patterns: patterns, open: open, local: local, request: request, queue: queue,
		settle: cmp.Or(opts.Settle, 2*time.Second), longHold: 10 * time.Minute, stallAfter: 30 * time.Second,
	}, nil
}

// folderAt checks a URL and its credentials, and connects to nothing.
func folderAt(address string, access folder.Access) (open folder.Opener, local bool, _ error) {
	if err := redact.CheckURL(address); err != nil {
		return nil, false, err
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, false, errors.New("the URL cannot be read. In a password, write special characters as %XX")
	}
	open, err = folder.At(u, access)
	return open, u.Scheme == "file", err
}
