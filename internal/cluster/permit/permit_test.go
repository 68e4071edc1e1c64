package permit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
)

// registry is a book with the time and who lives.
type registry struct {
	book   Book
	now    time.Time
	live   []string
	limits map[string]domain.Limit
}

func newRegistry(limits map[string]domain.Limit) *registry {
	return &registry{now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), live: []string{"a", "b", "c"}, limits: limits}
}

func (d *registry) ask(run string, held, wanted int, resources ...string) int {
	claim := Claim{Run: run, Type: "t", Resources: resources, Held: held, Wanted: wanted, Until: d.now.Add(time.Minute), Lasts: time.Minute}
	book, grant, _ := d.book.Settle(Demand{Run: run, Claims: []Claim{claim}, Limits: d.limits, Live: d.live}, d.now)
	d.book = book
	return grant.Permits[0]
}

func TestRunsTakeTurns(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 2}})
	assert.Equal(t, 2, d.ask("a", 0, 2, "r"))
	assert.Equal(t, 0, d.ask("b", 0, 1, "r"))
	assert.Equal(t, 1, d.ask("a", 0, 2, "r"), "one is set aside for b, who has waited")
	assert.Equal(t, 1, d.ask("b", 0, 1, "r"))
	assert.Equal(t, 0, d.ask("c", 0, 1, "r"))
}

func TestWhatARunHoldsCounts(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 3}})
	assert.Equal(t, 1, d.ask("a", 2, 5, "r"))
}

func TestWhoCannotBeServedHoldsNobodyUp(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 1}, "s": {Concurrency: 1}})
	assert.Equal(t, 1, d.ask("a", 0, 1, "r"))
	assert.Equal(t, 0, d.ask("b", 0, 1, "r", "s"))
	assert.Equal(t, 1, d.ask("c", 0, 1, "s"))
}

func TestADeadRunsPermitsLapseWhenItsJobsWouldHaveTimedOut(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 1}})
	assert.Equal(t, 1, d.ask("a", 0, 5, "r"))
	d.live, d.now = []string{"b"}, d.now.Add(time.Minute-1)
	assert.Equal(t, 0, d.ask("b", 0, 1, "r"))
	d.now = d.now.Add(1)
	assert.Equal(t, 1, d.ask("b", 0, 1, "r"))
}

func TestALiveRunsPermitsNeverLapse(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 1}})
	assert.Equal(t, 1, d.ask("a", 0, 1, "r"))
	d.now = d.now.Add(time.Hour)
	assert.Equal(t, 0, d.ask("b", 0, 1, "r"))
}

func TestARateIsKeptAndReachedAcrossRuns(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Rate: domain.Rate{Jobs: 100, Per: time.Second}}})
	granted := map[string]int{}
	for i := range 2500 {
		granted[d.live[i%3]] += d.ask(d.live[i%3], 0, 50, "r")
		d.now = d.now.Add(4 * time.Millisecond)
	}
	assert.InDelta(t, 1000, granted["a"]+granted["b"]+granted["c"], 3)
	assert.InDelta(t, 333, granted["b"], 20)
}

func TestWaitingWritesNothing(t *testing.T) {
	d := newRegistry(map[string]domain.Limit{"r": {Concurrency: 1}})
	d.ask("a", 0, 1, "r")
	d.ask("b", 0, 1, "r")
	again := Demand{Run: "b", Claims: []Claim{{Run: "b", Type: "t", Resources: []string{"r"}, Wanted: 1}}, Limits: d.limits, Live: d.live}
	_, grant, changed := d.book.Settle(again, d.now.Add(time.Hour))
	assert.False(t, changed)
	assert.Equal(t, d.now.Add(time.Hour+longestPoll), grant.AskAt)
}
