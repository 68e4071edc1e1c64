package rows

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// Pairs returns the rows of a file of two columns, each with two cells. A header is a row like
// any other. Rows of one cell above the first pair are a title, and are left out.
func Pairs(data []byte) ([]Row, error) {
	f, err := open(data, "", "")
	if err != nil {
		return nil, err
	}
	var readings [][]Row
	var fault error
	for _, delimiter := range f.likeliestDelimiters() {
		pairs, err := f.pairs(delimiter)
		switch {
		case err == nil:
			readings = append(readings, pairs)
		case fault == nil:
			fault = err
		}
	}
	switch {
	case len(readings) == 1:
		return readings[0], nil
	case len(readings) > 1:
		return nil, fmt.Errorf("%s and all others can be split at two different delimiters. Name the right one in a first line such as sep=;", readings[0][0].Place)
	case fault != nil:
		return nil, fault
	}
	return nil, errors.New("no row has two columns. Put a comma, a semicolon or a tab between a key and its value")
}

// likeliestDelimiters returns those that split the most rows.
func (f file) likeliestDelimiters() (likeliest []rune) {
	most := 1
	for _, delimiter := range f.delimiters {
		split := 0
		for s := f.scan(delimiter); ; {
			row, err := s.next()
			if len(row.Cells) > 1 {
				split++
			}
			if err != nil {
				break // pairs reports it, if this is the delimiter
			}
		}
		switch {
		case split > most:
			most, likeliest = split, []rune{delimiter}
		case split == most:
			likeliest = append(likeliest, delimiter)
		}
	}
	return likeliest
}

func (f file) pairs(delimiter rune) (pairs []Row, _ error) {
	for s := f.scan(delimiter); ; {
		row, err := s.next()
		switch {
		case errors.Is(err, io.EOF):
			return pairs, nil
		case err != nil:
			return nil, err
		case len(row.Cells) == 1 && len(pairs) == 0:
			continue
		case len(row.Cells) == 1:
			return nil, fmt.Errorf("%s has no %q between a key and a value", row.Place, delimiter)
		case slices.ContainsFunc(row.Cells[2:], hasValue):
			return nil, fmt.Errorf("%s has more than two columns. Put a value that holds %q in quotes", row.Place, delimiter)
		}
		row.Cells = row.Cells[:2]
		pairs = append(pairs, row)
	}
}
