package jobtypes

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/xmlpath"
)

func queueOf(queue config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		return (&reading{payload: payload}).queue(queue)
	}
}

// formerQueueOf works out queues as format 1 did, under which its idempotency keys are held.
func formerQueueOf(queue config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		payload.Format1 = true
		return (&reading{payload: payload, former: true}).queue(queue)
	}
}

// attributesOf adds to the attributes that a type has already. Attributes only serve
// searching, so one that cannot be read is left out and never refuses a payload.
func attributesOf(selectors map[string]config.Selector, own func(processors.Payload) (map[string]string, error)) func(processors.Payload) (map[string]string, error) {
	return func(payload processors.Payload) (map[string]string, error) {
		attributes := map[string]string{}
		if own != nil {
			first, err := own(payload)
			if err != nil {
				return nil, err
			}
			maps.Copy(attributes, first)
		}
		r := reading{payload: payload}
		for name, selector := range selectors {
			if value, err := r.value(selector); err == nil && domain.CheckName(name, value) == nil {
				attributes[name] = value
			}
		}
		return attributes, nil
	}
}

// reading is a payload, parsed once for all selectors.
type reading struct {
	payload processors.Payload
	former  bool // values are spelled as format 1 spelled them
	xml     *xmlDocument
	json    string
	repeats []repeat // in json
}

func (r *reading) queue(queue config.Queue) (string, error) {
	value, err := r.value(queue.Selector)
	switch {
	case err != nil:
		return "", err
	case queue.XPath != "" && !r.former && r.xml.idocs() > 1:
		return "", fmt.Errorf("the packet has %d IDocs, and this job type's processor takes it as one job. Send them one by one", r.xml.idocs())
	case value != "":
		return queue.Prefix + value, nil
	}
	missing := fmt.Sprintf("the payload has no value at %s, which names the job's queue", queue.IDoc+queue.XPath+queue.JSON)
	switch {
	case queue.JSON != "":
		missing += ". The selector is a GJSON path, such as lines.0.sku"
	case queue.XPath != "" && xmlpath.UsesPrefixes(queue.XPath):
		missing += ". An XPath with prefixes must use the document's own, on every name that has one; an XPath with none ignores namespaces"
	}
	return "", errors.New(missing)
}

// value returns what a selector picks, without padding, or "" if there is nothing.
func (r *reading) value(s config.Selector) (value string, err error) {
	switch {
	case s.IDoc != "":
		value, err = r.byIDoc(s.IDoc)
	case s.XPath != "":
		value, err = r.byXPath(s.XPath)
	default:
		value, err = r.byJSONPath(s.JSON)
	}
	return strings.Clone(strings.TrimSpace(value)), err
}
