package rows

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// totalWords is how spreadsheets and SAP's lists label a row of totals.
const totalWords = `(grand |sub)?totals?|total général|sous-total|totale|totaal|sum|(overall )?result|(zwischen|gesamt)?summe|gesamt|(teil|gesamt)?ergebnis`

var (
	// labelAndNumbers matches the cells of a row that has such a label and otherwise only numbers.
	labelAndNumbers = regexp.MustCompile(`(?i)^\s*(` + totalWords + `)\PL*$`)
	// labelFirst and labelLast match a label, or SAP's asterisks, with the value for which it stands, if there is one.
	labelFirst = regexp.MustCompile(`(?i)^(?:\*+|` + totalWords + `):?(?:\s+(?P<value>.+))?$`)
	labelLast  = regexp.MustCompile(`(?i)^(?P<value>.+?)\s+(?:` + totalWords + `|count|anzahl|average|mittelwert)$`)
)

// totals finds a table's first row of totals. A label alone shows nothing, since a customer may be called Total.
type totals struct {
	key      int // the column by which rows are grouped
	previous []string
	sums     []amount // of each column, so far
}

// amount is a number as it reads with a decimal point, and with a decimal comma.
type amount [2]float64

// next takes the next row, and reports whether it is one of totals.
func (t *totals) next(cells []string) bool {
	if t.previous == nil {
		t.sums = make([]amount, len(cells))
	} else if t.namesGroup(cells) || t.addsUp(cells) {
		return true
	}
	for i, cell := range cells {
		value := amountOf(cell)
		t.sums[i] = amount{t.sums[i][0] + value[0], t.sums[i][1] + value[1]}
	}
	t.previous = cells
	return false
}

// namesGroup reports whether a row reads as "4711 Total" does below the rows of 4711, and has no text of its own.
func (t *totals) namesGroup(cells []string) bool {
	cell, group := trim(cells[t.key]), trim(t.previous[t.key])
	if cell == group || !strings.Contains(cell, group) {
		return false
	}
	if value, isLabel := labelled(cell); !isLabel || value != group {
		return false
	}
	for i, cell := range cells {
		if i != t.key && hasValue(cell) && !t.repeats(i, cell) && !number.MatchString(trim(cell)) {
			return false
		}
	}
	return true
}

// addsUp reports whether a row has a label, the sum of a column above it, and nothing else that is new.
func (t *totals) addsUp(cells []string) bool {
	var others []string
	hasSum := false
	for i, cell := range cells {
		switch {
		case t.sums[i].equals(amountOf(cell)):
			hasSum = hasSum || i != t.key // order 3 is no sum of the orders 1 and 2
		case hasValue(cell) && !t.repeats(i, cell):
			others = append(others, cell)
		}
	}
	if !hasSum || len(others) != 1 {
		return false
	}
	value, isLabel := labelled(trim(others[0]))
	return isLabel && (value == "" || slices.ContainsFunc(t.previous, func(cell string) bool { return trim(cell) == value }))
}

func (t *totals) repeats(column int, cell string) bool { return trim(cell) == trim(t.previous[column]) }

// labelled reports whether a cell has a label of totals, and returns the rest of it.
func labelled(cell string) (value string, isLabel bool) {
	for _, form := range []*regexp.Regexp{labelFirst, labelLast} {
		if match := form.FindStringSubmatch(cell); match != nil {
			return match[form.SubexpIndex("value")], true
		}
	}
	return "", false
}

// number matches one that may have groups of digits, a currency's sign, and SAP's minus behind it.
var number = regexp.MustCompile(`^-?\p{Sc}? ?\d[\d.,' \x{A0}]*\p{Sc}?-?$`)

// amountOf returns zero for what is no number.
func amountOf(cell string) (a amount) {
	cell = trim(cell)
	if !number.MatchString(cell) {
		return a
	}
	for i, decimal := range ".," {
		digits := strings.Map(func(r rune) rune {
			switch {
			case r == decimal:
				return '.'
			case r < '0' || r > '9':
				return -1
			}
			return r
		}, cell)
		a[i], _ = strconv.ParseFloat(digits, 64) // which gives zero for two decimal marks
		if strings.Contains(cell, "-") {
			a[i] = -a[i]
		}
	}
	return a
}

// equals reports whether two amounts are the same in one of their readings, and not zero.
func (a amount) equals(other amount) bool {
	const rounding = 1e-11 // of the additions
	for i := range a {
		if math.Abs(a[i]-other[i]) < rounding*math.Abs(a[i]) {
			return true
		}
	}
	return false
}
