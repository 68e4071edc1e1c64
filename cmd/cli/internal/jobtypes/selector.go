package jobtypes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/xmlpath"
)

func queueOf(queues []config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		name, _, err := (&reading{payload: payload}).firstQueue(queues)
		return name, err
	}
}

// formerQueueOf works out queues as format 1 did, under which its idempotency keys are held.
func formerQueueOf(queues []config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		payload.Format1 = true
		name, _, err := (&reading{payload: payload, former: true}).firstQueue(queues)
		return name, err
	}
}

type attributeValues = func(processors.Payload) (map[string][]string, error)

// attributesOf adds to the attributes that a type has already. One that does not apply
// to a payload, or a value that cannot be recorded, is left out and never refuses the payload.
func attributesOf(selectors map[string]config.Selector, own attributeValues) attributeValues {
	return func(payload processors.Payload) (map[string][]string, error) {
		attributes := map[string][]string{}
		if own != nil {
			first, err := own(payload)
			if err != nil {
				return nil, err
			}
			maps.Copy(attributes, first)
		}
		r := reading{payload: payload}
		for name, selector := range selectors {
			values, err := r.values(selector)
			values = slices.DeleteFunc(values, func(value string) bool { return domain.CheckName(name, value) != nil })
			if err == nil && len(values) > 0 {
				attributes[name] = values
			}
		}
		return attributes, nil
	}
}

// reading is a payload, parsed once for all selectors.
type reading struct {
	payload processors.Payload
	former  bool // values are spelled as format 1 spelled them
	idocs   []idoc.Message
	xml     *xmlDocument
	json    string
	repeats []repeat // in json
}

// unclearError says that a payload has a value for a selector, but not one that can be relied on.
// It ends a list of selectors, since a later one would part the message from others about the same thing.
type unclearError struct{ error }

// firstQueue returns the queue that the first selector with a value names, and that selector.
func (r *reading) firstQueue(queues []config.Queue) (name string, by config.Selector, _ error) {
	var causes []string
	for _, queue := range queues {
		name, err := r.queue(queue)
		_, unclear := errors.AsType[unclearError](err)
		if err == nil || unclear || len(queues) == 1 {
			return name, queue.Selector, err
		}
		if !slices.Contains(causes, err.Error()) {
			causes = append(causes, err.Error())
		}
	}
	return "", by, fmt.Errorf("none of the %d selectors of the job's queue finds a value: %s", len(queues), strings.Join(causes, "; "))
}

func (r *reading) queue(queue config.Queue) (string, error) {
	value, err := r.value(queue.Selector)
	switch {
	case err != nil:
		return "", err
	case queue.XPath != "" && !r.former && r.xml.idocs() > 1:
		return "", unclearError{fmt.Errorf("the packet has %d IDocs, and this job type's processor takes it as one job. Send them one by one", r.xml.idocs())}
	case value != "":
		return queue.Prefix + value, nil
	}
	missing := fmt.Sprintf("the payload has no value at %s, which names the job's queue", queue.IDoc+queue.XPath+queue.JSON+queue.CSV)
	switch {
	case queue.JSON != "":
		missing += ". The selector is a GJSON path, such as lines.0.sku"
	case queue.XPath != "" && xmlpath.UsesPrefixes(queue.XPath):
		missing += ". An XPath with prefixes must use the document's own, on every name that has one; an XPath with none ignores namespaces"
	}
	return "", errors.New(missing)
}

// value returns what a selector picks for a queue, without padding, or "" if there is nothing.
func (r *reading) value(s config.Selector) (value string, err error) {
	switch {
	case s.IDoc != "":
		value, err = r.byIDoc(s.IDoc)
	case s.XPath != "":
		value, err = r.byXPath(s.XPath)
	case s.CSV != "":
		value, err = r.byColumn(s.CSV)
	default:
		value, err = r.byJSONPath(s.JSON)
	}
	return strings.Clone(strings.TrimSpace(value)), err
}

// values returns every match of a selector, without padding.
func (r *reading) values(s config.Selector) (values []string, err error) {
	switch {
	case s.IDoc != "":
		values, err = r.allByIDoc(s.IDoc)
	case s.XPath != "":
		values, err = r.allByXPath(s.XPath)
	case s.CSV != "":
		values = make([]string, 1)
		values[0], err = r.byColumn(s.CSV)
	default:
		values, err = r.allByJSONPath(s.JSON)
	}
	for i, value := range values {
		values[i] = strings.Clone(strings.TrimSpace(value))
	}
	return values, err
}
