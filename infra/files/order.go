package files

import (
	"cmp"
	"strings"
)

// inOrder compares files by when they are to be taken. Those that were on their way out go first.
func inOrder(a, b *listedFile) int {
	switch {
	case a.moving() && !b.moving():
		return -1
	case b.moving() && !a.moving():
		return 1
	}
	if byTime := a.rank.Compare(b.rank); byTime != 0 {
		return byTime
	}
	return CompareNames(a.Name, b.Name)
}

// CompareNames orders the names of files as people count them: mat_9 comes before mat_10.
func CompareNames(a, b string) int {
	return cmp.Or(compareNaturally(a, b), cmp.Compare(a, b))
}

// compareNaturally compares runs of digits as numbers of any length.
func compareNaturally(a, b string) int {
	for a != "" && b != "" {
		digitsA, digitsB := leadingDigits(a), leadingDigits(b)
		if digitsA == "" || digitsB == "" {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		numberA, numberB := strings.TrimLeft(digitsA, "0"), strings.TrimLeft(digitsB, "0")
		if order := cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB)); order != 0 {
			return order
		}
		a, b = a[len(digitsA):], b[len(digitsB):]
	}
	return cmp.Compare(len(a), len(b))
}

func leadingDigits(text string) string {
	return strings.TrimSuffix(text, strings.TrimLeft(text, "0123456789"))
}
