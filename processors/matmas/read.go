package matmas

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

var reader = idoc.Reader{
	Segment: "E1MARAM",
	Layouts: map[string]idoc.Layout{
		"E1MARAM": {
			"MSGFN": {First: 64, Last: 66}, "MATNR": {First: 67, Last: 84}, "LVORM": {First: 140, Last: 140},
			"MTART": {First: 141, Last: 144}, "MEINS": {First: 173, Last: 175}, "MATNR_LONG": {First: 949, Last: 988},
		},
		"E1MAKTM": {
			"MSGFN": {First: 64, Last: 66}, "SPRAS": {First: 67, Last: 67},
			"MAKTX": {First: 68, Last: 107}, "SPRAS_ISO": {First: 108, Last: 109},
		},
	},
	Plausible: func(s idoc.Segment) bool { return flagInPlace(s) && languageInPlace(s) },
}

func flagInPlace(s idoc.Segment) bool {
	return slices.Contains([]string{"", "X", "x", noNews}, s.Field("LVORM"))
}

// languageInPlace reports whether a text's ISO code stands in its own columns. Counted wrongly, it slides into the text or out of it.
func languageInPlace(s idoc.Segment) bool {
	iso := s.Field("SPRAS_ISO")
	own, known := isoLanguages[s.Field("SPRAS")]
	switch {
	case iso == "":
		return !known || !strings.HasSuffix(s.Field("MAKTX"), "  "+own)
	case iso == noNews:
		return true
	case known:
		return iso == own
	}
	return len(iso) == 2 && strings.Trim(iso, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

const (
	noNews = "/"
	// Message functions, without their leading zeros. All others mean upsert.
	functionDelete, functionSkip = "3", "23"

	maxDescriptions = 1000
)

// Reader returns the reader of MATMAS IDocs, which knows the layouts of E1MARAM and E1MAKTM in flat files. They must not be changed.
func Reader() idoc.Reader { return reader }

func read(payload processors.Payload) ([]idoc.Message, error) {
	messages, err := reader.Read(payload)
	if err != nil {
		return nil, err
	}
	return messages, checkDescriptions(messages)
}

func checkDescriptions(messages []idoc.Message) error {
	for i, m := range messages {
		texts := m.Segments("E1MAKTM")
		if len(texts) > maxDescriptions {
			return m.Errorf("has %d descriptions of one material; the limit is %d", len(texts), maxDescriptions)
		}
		// Two messages share only the segments that stand before the IDoc's first material.
		if i > 0 && len(texts) > 0 && messages[i-1].IDoc == m.IDoc && slices.Contains(messages[i-1].Segments("E1MAKTM"), texts[0]) {
			return m.Errorf("has several materials and an E1MAKTM before them all. Put each text inside its E1MARAM")
		}
	}
	return nil
}

// Numbers returns the material numbers that a payload has, spelled as their queues are.
// If the processor would refuse the payload, it also returns why.
func Numbers(payload processors.Payload) (numbers []string, refusal error) {
	messages, refusal := read(payload)
	for _, m := range messages {
		number, err := numberOf(m)
		if err == nil {
			numbers = append(numbers, number)
		}
		refusal = cmp.Or(refusal, err)
	}
	return numbers, refusal
}

func numberOf(m idoc.Message) (string, error) {
	number := idoc.MaterialNumber(m.Segment.Field("MATNR_LONG"), m.Segment.Field("MATNR"))
	if number == "" {
		if more := m.Segments("E1MARA1"); len(more) > 0 {
			number = idoc.MaterialNumber(more[0].Field("MATNR_EXTERNAL"))
		}
	}
	if number == "" {
		return "", m.Errorf("has no material number in MATNR_LONG, MATNR or E1MARA1/MATNR_EXTERNAL")
	}
	if err := domain.CheckName("material number", number); err != nil {
		return "", m.Errorf("cannot be queued: %w", err)
	}
	return strings.Clone(number), nil // a queue's name outlives the document
}

func changeOf(m idoc.Message) (Change, error) {
	number, err := numberOf(m)
	if err != nil {
		return Change{}, err
	}
	control := m.Control()
	c := Change{Material: number, IDoc: control.Field("DOCNUM"), Sender: control.Field("SNDPRN"), Serial: control.Field("SERIAL")}
	if function := functionOf(m.Segment); function != functionSkip {
		c.Type, c.BaseUnit = news(m.Segment, "MTART"), news(m.Segment, "MEINS")
		if flag := m.Segment.Field("LVORM"); flag != noNews || function == functionDelete {
			c.MarkedForDeletion = new(strings.EqualFold(flag, "X") || function == functionDelete)
		}
	}
	for _, segment := range m.Segments("E1MAKTM") {
		d := Description{Language: languageOf(segment), Text: segment.Field("MAKTX")}
		switch function := functionOf(segment); {
		case function == functionDelete:
			d.Text = ""
		case function == functionSkip || d.Text == noNews:
			continue
		}
		if i := indexOf(c.Descriptions, d.Language); i >= 0 {
			c.Descriptions[i] = d
		} else {
			c.Descriptions = append(c.Descriptions, d)
		}
	}
	return c, nil
}

func functionOf(s idoc.Segment) string { return strings.TrimLeft(s.Field("MSGFN"), "0") }

func news(s idoc.Segment, field string) string {
	if value := s.Field(field); value != noNews {
		return value
	}
	return ""
}

func languageOf(s idoc.Segment) string {
	if iso := news(s, "SPRAS_ISO"); iso != "" {
		return strings.ToUpper(iso)
	}
	return isoLanguage(news(s, "SPRAS"))
}
