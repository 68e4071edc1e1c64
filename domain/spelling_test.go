package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
)

func TestOnlyAMaterialNumberLosesItsZeros(t *testing.T) {
	for name, want := range map[string]string{
		"000000000000077777": "77777", "0012": "12", "000": "0", "100": "100", "in:000000000000004711": "in:4711",
		"A000123": "A000123", "order:007": "order:007", "007-B": "007-B", "": "",
	} {
		assert.Equal(t, want, domain.Unpadded(name))
	}
}
