// Package console serves the web console: static files that use only the public API.
//
// The files in dist are built from src, as docs/operators/console.md describes. They load
// nothing from elsewhere, and their Content-Security-Policy lets them call only the node and the provider of a [SignIn].
package console

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/problem"
)

//go:embed dist
var dist embed.FS

// policy ends with connect-src, so that a provider's origins can follow.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
	"frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'; connect-src 'self'"

// The system's own table of media types is not to be trusted: on Windows it may call a script plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".txt": "text/plain; charset=utf-8", ".svg": "image/svg+xml",
}

type file struct {
	plain, zipped []byte
	hash          string
}

type handler struct {
	policy string
	head   string   // what the page's head gains
	files  sync.Map // by name, each compressed when it is first asked for
}

// New returns the handler for the paths / and /assets/. It needs no token: the console asks for one.
// With a nil signIn, it offers only to paste one.
func New(signIn *SignIn) http.Handler {
	if signIn == nil {
		return &handler{policy: policy}
	}
	return &handler{policy: policy + " " + strings.Join(signIn.Origins, " "), head: signIn.metaTag()}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		problem.Write(w, http.StatusMethodNotAllowed, "this address is the web console. Jobs go to POST /api/jobs/{type}, and queries to /graphql")
		return
	}
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	f := h.open(name)
	if f == nil {
		problem.Write(w, http.StatusNotFound, fmt.Sprintf("the console has no file %.200q. It may belong to another release: reload the page", name))
		return
	}
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Content-Security-Policy", h.policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "public, max-age=31536000, immutable") // its name holds a hash of its content
	if extension := path.Ext(name); extension == ".html" || extension == ".txt" {
		header.Set("Cache-Control", "no-cache")
	}
	header.Add("Vary", "Accept-Encoding")
	body, tag := f.plain, f.hash
	if acceptsGzip(r) && r.Header.Get("Range") == "" {
		body, tag = f.zipped, tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}

func (h *handler) open(name string) *file {
	if known, ok := h.files.Load(name); ok {
		return known.(*file)
	}
	plain, err := dist.ReadFile("dist" + name)
	if err != nil {
		return nil
	}
	if name == "/index.html" {
		plain = bytes.Replace(plain, []byte("</head>"), []byte(h.head+"</head>"), 1)
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(plain) // memory does not fail
	_ = zipper.Close()
	f := &file{plain, zipped.Bytes(), fmt.Sprintf("%.12x", sha256.Sum256(plain))}
	h.files.Store(name, f)
	return f
}

func acceptsGzip(r *http.Request) bool {
	for item := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, _ := strings.Cut(strings.ToLower(item), ";q="); coding == "gzip" {
			quality, err := strconv.ParseFloat(weight, 64)
			return err != nil || quality > 0
		}
	}
	return false
}
