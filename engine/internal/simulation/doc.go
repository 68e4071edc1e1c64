// Package simulation holds only tests. They drive the real plan, queue rule, slot
// assignment, operators' verbs, rules for follow-ups and book of permits through faults,
// on one goroutine and a simulated clock, and check the engine's promises after every step.
//
// The log, leases, markers, runner, agent and the loops of the executor and of the leader
// are models. A seed decides everything, so a failure replays:
//
//	go test ./engine/internal/simulation -run Promises -seeds 10000
//	go test ./engine/internal/simulation -run Promises -seed 42 -v
//
// The transcripts in testdata show the same plan without faults, one mechanism each. Read those first.
package simulation
