package jobtypes

import (
	"io"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

var materials = matmas.Type().Processor.(processors.Splitter)

// withSplitter makes a processor take a packet as one job per message, where its queue calls for that.
func withSplitter(p processors.Processor, entry config.JobType) processors.Processor {
	_, splits := p.(processors.Splitter)
	splitter := splitterOf(entry)
	if splits || splitter == nil {
		return p
	}
	return splitting{p, splitter}
}

func splitterOf(entry config.JobType) processors.Splitter {
	queues := queueList(entry.Queue)
	switch {
	case !queues.has(isIDoc) && !queues.has(isXPath):
		return nil
	case len(queues) > 1:
		return queues
	case isXPath(queues[0].Selector):
		return splitFunc(idoc.SplitInPlace)
	case isMaterial(queues[0].Selector):
		return materials
	}
	return idoc.Reader{}
}

// splitting is a built-in processor with a splitter. It passes on the optional methods that those have.
type splitting struct {
	processors.Processor
	processors.Splitter
}

func (s splitting) Expansion() int {
	if expander, says := s.Processor.(processors.Expander); says {
		return expander.Expansion()
	}
	return processors.DefaultExpansion
}

func (s splitting) Close() error {
	if closer, ok := s.Processor.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

type splitFunc func(processors.Payload) ([]processors.Part, error)

func (f splitFunc) Split(payload processors.Payload) ([]processors.Part, error) { return f(payload) }

func isIDoc(s config.Selector) bool     { return s.IDoc != "" }
func isXPath(s config.Selector) bool    { return s.XPath != "" }
func isMaterial(s config.Selector) bool { return s.IDoc == "material" }

// queueList is the selectors of a queue. It splits each IDoc as the first selector that has a value in it would alone.
type queueList []config.Queue

func (l queueList) has(kind func(config.Selector) bool) bool {
	return slices.ContainsFunc(l, func(queue config.Queue) bool { return kind(queue.Selector) })
}

func (l queueList) Split(payload processors.Payload) ([]processors.Part, error) {
	if isMaterial(l[0].Selector) {
		// A packet of nothing but materials is read once, and not once more for each IDoc.
		if parts, err := materials.Split(payload); err == nil {
			return parts, nil
		}
	}
	parts, err := l.perIDoc(payload)
	if err != nil {
		return nil, err
	}
	return idoc.Subdivide(parts, l.splitIDoc)
}

// perIDoc keeps an envelope around each IDoc for as long as an XPath may need it.
func (l queueList) perIDoc(payload processors.Payload) ([]processors.Part, error) {
	if l.has(isXPath) && !isFlat(payload) {
		return idoc.SplitInPlace(payload)
	}
	return l.reader().SplitAny(payload)
}

// reader knows a material's fields if they are to be read, since they show how a flat file's columns are counted.
func (l queueList) reader() idoc.Reader {
	if !l.has(isMaterial) {
		return idoc.Reader{}
	}
	reader := matmas.Reader()
	reader.Segment = ""
	return reader
}

func (l queueList) splitIDoc(part processors.Part) ([]processors.Part, error) {
	// If none of the selectors has a value, the type's queue says so afterwards.
	_, by, _ := (&parsedPayload{payload: part.Payload}).firstQueue(l)
	switch {
	case isMaterial(by):
		return materials.Split(part.Payload)
	case isIDoc(by) && l.has(isXPath):
		return l.reader().Split(part.Payload)
	}
	return []processors.Part{part}, nil
}
