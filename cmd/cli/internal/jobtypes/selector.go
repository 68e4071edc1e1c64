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
		name, _, err := (&parsedPayload{payload: payload}).firstQueue(queues)
		return name, err
	}
}

// formerQueueOf works out queues as format 1 did, under which its idempotency keys are held.
func formerQueueOf(queues []config.Queue) func(processors.Payload) (string, error) {
	return func(payload processors.Payload) (string, error) {
		payload.Format1 = true
		name, _, err := (&parsedPayload{payload: payload, former: true}).firstQueue(queues)
		return name, err
	}
}

type attributeValues = func(processors.Payload) (map[string][]string, error)

// attributesOf adds to the attributes that a type has already. One that does not apply
// to a payload, or a value that cannot be recorded, is left out. An XPath that is stopped refuses
// the payload, since a search would otherwise miss a job that has the value.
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
		parsed := parsedPayload{payload: payload}
		for name, selector := range selectors {
			values, err := parsed.values(selector)
			if _, stopped := errors.AsType[*xmlpath.LimitError](err); stopped {
				return nil, fmt.Errorf("the attribute %s: %w", name, err)
			}
			values = slices.DeleteFunc(values, func(value string) bool { return domain.CheckName(name, value) != nil })
			if err == nil && len(values) > 0 {
				attributes[name] = values
			}
		}
		return attributes, nil
	}
}

// parsedPayload is a payload, parsed once for all selectors.
type parsedPayload struct {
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
func (p *parsedPayload) firstQueue(queues []config.Queue) (name string, by config.Selector, _ error) {
	var causes []string
	for _, queue := range queues {
		name, err := p.queue(queue)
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

func (p *parsedPayload) queue(queue config.Queue) (string, error) {
	value, err := p.value(queue.Selector)
	switch {
	case err != nil:
		return "", err
	case queue.XPath != "" && !p.former && p.xml.idocs() > 1:
		return "", unclearError{fmt.Errorf("the packet has %d IDocs, and this job type's processor takes it as one job. Send them one by one", p.xml.idocs())}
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
func (p *parsedPayload) value(s config.Selector) (value string, err error) {
	switch {
	case s.IDoc != "":
		value, err = p.byIDoc(s.IDoc)
	case s.XPath != "":
		value, err = p.byXPath(s.XPath)
	case s.CSV != "":
		value, err = p.byColumn(s.CSV)
	default:
		value, err = p.byJSONPath(s.JSON)
	}
	return strings.Clone(strings.TrimSpace(value)), err
}

// values returns every match of a selector, without padding.
func (p *parsedPayload) values(s config.Selector) (values []string, err error) {
	switch {
	case s.IDoc != "":
		values, err = p.allByIDoc(s.IDoc)
	case s.XPath != "":
		values, err = p.allByXPath(s.XPath)
	case s.CSV != "":
		values = make([]string, 1)
		values[0], err = p.byColumn(s.CSV)
	default:
		values, err = p.allByJSONPath(s.JSON)
	}
	for i, value := range values {
		values[i] = strings.Clone(strings.TrimSpace(value))
	}
	return values, err
}
