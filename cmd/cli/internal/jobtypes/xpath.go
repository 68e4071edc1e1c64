package jobtypes

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/xmlpath"
)

// xmlDocument is a payload that xpath selectors can read.
type xmlDocument struct{ *xmlpath.Document }

func parseXML(payload processors.Payload) (*xmlDocument, error) {
	text, err := payload.Text()
	if err != nil {
		return nil, err
	}
	if isFlatText(text) {
		return nil, errors.New("an xpath selector cannot work on a flat file. Send the IDoc as XML, or use an idoc selector")
	}
	document, err := xmlpath.Parse(text)
	if err != nil {
		return nil, err
	}
	return &xmlDocument{document}, nil
}

// formerPrefixedName is how format 1 told that a path names a namespace prefix.
var formerPrefixedName = regexp.MustCompile(`\w:[\pL_*]`)

func (p *parsedPayload) readXML() (err error) {
	if p.xml == nil {
		p.xml, err = parseXML(p.payload)
	}
	return err
}

func (p *parsedPayload) byXPath(path string) (string, error) {
	if err := p.readXML(); err != nil {
		return "", err
	}
	if p.former {
		return p.xml.First(path, formerPrefixedName.MatchString(path))
	}
	value, err := p.xml.First(path, xmlpath.UsesPrefixes(path))
	if _, stopped := errors.AsType[*xmlpath.LimitError](err); stopped {
		return "", unclearError{err}
	}
	return p.xml.normalised(path, []string{value})[0], err
}

func (p *parsedPayload) allByXPath(path string) ([]string, error) {
	if err := p.readXML(); err != nil {
		return nil, err
	}
	values, err := p.xml.All(path)
	return p.xml.normalised(path, values), err
}

func (d *xmlDocument) idocs() (count int) {
	for range d.Tree.Find("IDOC") {
		count++
	}
	return count
}

// normalised trims a path's values, and takes the leading zeros off those of an IDoc's material fields which the path names.
func (d *xmlDocument) normalised(path string, values []string) []string {
	materials := sync.OnceValue(func() map[string]bool { return d.paddedMaterials(path) })
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
		if strings.HasPrefix(values[i], "0") && materials()[values[i]] {
			values[i] = idoc.MaterialNumber(values[i])
		}
	}
	return values
}

func (d *xmlDocument) paddedMaterials(path string) map[string]bool {
	if d.idocs() == 0 {
		return nil
	}
	found := map[string]bool{}
	for _, e := range d.Tree.Elements {
		if strings.HasPrefix(e.Text, "0") && strings.Contains(path, e.Name) && idoc.IsMaterialField(e.Name) {
			found[e.Text] = true
		}
	}
	return found
}
