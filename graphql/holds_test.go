package graphql_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestAQueueShowsItsLegalHoldUntilItIsReleased(t *testing.T) {
	admin := running(t).As(auth.Admin)
	admin.Submit("echo?queue=q", "x")
	const hold = `{queue(name: "q") {name hold {actor reason}}}`
	assert.Equal(t, "BAD_INPUT", admin.Ask(`mutation {holdQueue(name: "q", reason: " ") {changed}}`).Code())
	admin.Expect(`mutation {holdQueue(name: "q", reason: "case 17") {changed}}`, "holdQueue.changed", "1")
	admin.Await(hold, "queue.hold", fmt.Sprintf(`{"actor":%q,"reason":"case 17"}`, admin.Name))
	admin.Await(`{holds {queue}}`, "holds", `[{"queue":"q"}]`)
	admin.Expect(`mutation {releaseQueue(name: "q") {changed}}`, "releaseQueue.changed", "1")
	admin.Await(hold, "queue", `{"name":"q","hold":null}`)
}

func TestASubscriptionToAQueueShowsItsLegalHolds(t *testing.T) {
	admin := running(t).As(auth.Admin)
	stream := admin.Subscribe(`subscription {events(queue: "q") {type queue}}`)
	admin.Expect(`mutation {holdQueue(name: "elsewhere", reason: "case 16") {changed}}`, "holdQueue.changed", "1")
	admin.Expect(`mutation {holdQueue(name: "q", reason: "case 17") {changed}}`, "holdQueue.changed", "1")
	admin.Expect(`mutation {releaseQueue(name: "q") {changed}}`, "releaseQueue.changed", "1")
	admin.Submit("echo?queue=q", "x")
	assert.Equal(t, []string{`["QueueHeld","q"]`, `["QueueReleased","q"]`, `["JobCreated","q"]`}, stream.Take(3, "data.events.[type,queue]"))
}
