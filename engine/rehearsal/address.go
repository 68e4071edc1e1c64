package rehearsal

import (
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/template"
)

// address is what can be compared of a request's URL without its secrets: the path, and the job's values in the query.
// The server is left out, since it belongs to the installation and says nothing about a message.
type address struct {
	method string
	path   *template.Template
	query  *template.Template
	// open says that a variable or a secret gives the path's beginning, or all of it.
	open bool
}

var (
	server = regexp.MustCompile(`^[^/]*//[^/?#]*`)
	hidden = regexp.MustCompile(`\$\{\w+\}|\*\*\*`)
)

func parseAddress(method, url string) (_ *address, err error) {
	a := &address{method: method}
	url, query, _ := strings.Cut(url, "?")
	path := server.ReplaceAllString(url, "")
	if all := hidden.FindAllStringIndex(path, -1); all != nil {
		// The values before it can still fail a job.
		end := all[len(all)-1][1]
		path, query, a.open = path[end:], path[:end]+query, true
	}
	if a.path, err = template.Parse(path); err != nil {
		return nil, err
	}
	a.query, err = template.Parse(hidden.ReplaceAllString(query, ""))
	return a, err
}

// request is an address with a job's values.
type request struct {
	method, path, values string
	open                 bool
}

func (a *address) of(job *processors.Job) (r request, err error) {
	r = request{method: a.method, open: a.open}
	if r.path, err = a.path.Expand(job, template.PercentEncode); err != nil {
		return r, err
	}
	var values []string
	_, err = a.query.Expand(job, func(value string) string {
		values = append(values, template.PercentEncode(value))
		return ""
	})
	r.values = strings.Join(values, ", ")
	return r, err
}

// same takes what a variable hides to be as the other has it.
func (r request) same(other request) bool {
	return r.method == other.method && (r.covers(other) || other.covers(r))
}

func (r request) covers(other request) bool {
	if !r.open {
		return r.path == other.path && r.values == other.values
	}
	return strings.HasSuffix(other.path, r.path) && strings.HasSuffix(other.values, r.values) && (r.path == "" || !other.open || r.path == other.path)
}

func (r request) String() string {
	text := r.method + " …" + r.path
	if r.values != "" {
		text += " with the values " + r.values
	}
	return text
}
