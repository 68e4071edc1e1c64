package jobtypes

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/rows"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// maxRowsBytes bounds the JSON of all of a file's rows, each of which repeats the header's names.
const maxRowsBytes = 64 << 20

// perRow makes a job of each row of a CSV file. Its queue's selector names a column.
type perRow config.Queue

func (q perRow) split(payload processors.Payload) ([]processors.Payload, error) {
	if isRow(payload) {
		return []processors.Payload{payload}, nil
	}
	parts, err := q.splitFile(payload)
	return parts, processors.WithSummary(err, "the CSV file cannot be taken")
}

// isRow tells a row's own payload, as it comes back in an edit or a copy, from a file. Content types
// are often wrong, so the first characters decide: no header begins as a JSON object does.
func isRow(payload processors.Payload) bool {
	members, isObject := bytes.CutPrefix(bytes.TrimSpace(charset.Head(payload.Data, 256)), []byte("{"))
	return isObject && bytes.HasPrefix(bytes.TrimSpace(members), []byte(`"`))
}

func (q perRow) splitFile(file processors.Payload) (parts []processors.Payload, _ error) {
	table, err := rows.Open(file.Data, charset.Of(file.ContentType), q.CSV)
	if err != nil {
		return nil, err
	}
	var object []byte
	size := 0
	err = table.Each(func(row rows.Row) error {
		if err := q.checkQueue(row.Cells[table.Key]); err != nil {
			return fmt.Errorf("%s: %w", row.Place, err)
		}
		object = appendObject(object[:0], table.Names, row.Cells)
		size += len(object)
		if len(parts) == ledger.MaxCallEntries || size > maxRowsBytes {
			return fmt.Errorf("%s is beyond the limit of %d rows or %d MiB of JSON from one file. Split the file", row.Place, ledger.MaxCallEntries, maxRowsBytes>>20)
		}
		parts = append(parts, processors.Payload{ContentType: "application/json", Data: bytes.Clone(object)})
		return nil
	})
	return parts, err
}

// checkQueue finds early what would otherwise be refused without the row's number.
func (q perRow) checkQueue(cell string) error {
	value := strings.TrimSpace(cell)
	if value == "" {
		return fmt.Errorf("the column %q is empty, and it names the job's queue. Fill it in, or remove the row if it is a note or a total", q.CSV)
	}
	return domain.CheckName("queue name", q.Prefix+value)
}

func appendObject(object []byte, names, values []string) []byte {
	object = append(object, '{')
	for i, name := range names {
		if i > 0 {
			object = append(object, ',')
		}
		// Quoting fails only for what is not UTF-8.
		object, _ = jsontext.AppendQuote(object, name)
		object = append(object, ':')
		object, _ = jsontext.AppendQuote(object, values[i])
	}
	return append(object, '}')
}

// byColumn returns a row's value in a column. A name that is spelled otherwise counts if none is spelled so.
func (p *parsedPayload) byColumn(column string) (string, error) {
	if p.json == "" {
		if err := p.readJSON(); err != nil {
			return "", err
		}
	}
	if len(p.repeats) > 0 {
		return "", errors.New("the row has a column twice")
	}
	var exact, similar []string
	for name, value := range gjson.Parse(p.json).ForEach {
		switch {
		case name.Type != gjson.String || value.Type != gjson.String:
			return "", fmt.Errorf("a row is a JSON object of texts, and the value at %.60q is no text. Put it in quotes", name.String())
		case name.Str == column:
			exact = append(exact, value.Str)
		case rows.SameName(name.Str, column):
			similar = append(similar, value.Str)
		}
	}
	switch {
	case len(exact) > 0:
		return exact[0], nil
	case len(similar) == 1:
		return similar[0], nil
	}
	return "", nil
}
