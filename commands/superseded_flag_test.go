package commands_test

import (
	"testing"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAnAttributeAloneMakesNoTestIDoc(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	parts(rig)
	marked := part("q 2")
	marked.Attributes = map[string]string{"test": "X"}
	ids := rig.Submit(part("q 1"), marked)
	rig.Await(domain.Succeeded, ids...)
	requireSuperseded(t, resubmit(rig, commands.Order{DryRun: true}, ids[0]), ids[0], ids[1])
}
