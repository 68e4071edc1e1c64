package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

func TestAJobThatIsNamedByItsIDIsJudgedByItsLatestCopy(t *testing.T) {
	r := newRehearsalRig(t, rehearsedFlow)
	r.send("A", "FERT KGM 1000")
	r.settle()
	original := gjson.Get(r.ok("jobs", "--type", "mes", "--json"), "0.id").String()
	r.ok("resubmit", original, "--reason", "the receiver has lost it")
	r.settle()

	got := r.rehearse(r.changed("gram", "kg"), "--id", original)
	assert.Equal(t, `["\"1 kg\""]`, got.Get("changed.#.after").Raw, got.Raw)

	r.deploy("gram", "kg")
	r.ok("resubmit", "--changed", original, "--reason", "the unit was wrong")
	r.settle()
	assert.Equal(t, `"1 gram" "1 gram" "1 kg"`, r.at("/mes/A"))
}
