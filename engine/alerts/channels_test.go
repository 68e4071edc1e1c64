package alerts_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAFailingChannelIsAnnouncedOnceAndWithoutItsError(t *testing.T) {
	t.Parallel()
	w := watch(systemtest.New(t), 0)
	w.start("a")
	report := w.Client().Channels.Report(channels.Info{Name: "sap", Kind: "aleaud", Node: "a"})
	defer report.Close()
	report.Failing(errors.New("salary 90000"))
	alert := w.expect("firing sap (aleaud)")[0]
	assert.Equal(t, "channel_failing", gjson.Get(alert, "kind").Str)
	assert.NotContains(t, alert, "salary")

	report.Failing(errors.New("another error"))
	w.expect("firing sap (aleaud)")
	report.Healthy()
	w.expect("firing sap (aleaud)", "resolved sap (aleaud)")
}
