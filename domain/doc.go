// Package domain holds Jobledger's events and rules, as pure functions without I/O or a clock.
//
// This page follows one job through its life. Say that SAP sends two changes to material 4711,
// and the second must not reach the factory before the first.
//
// # Everything is an event
//
// Jobledger never updates a job. It appends an [Event] that says what happened, who did it and why.
// Events are appended in a [Commit] to one stream, and the commits of all streams form one log, in
// which each has a [Position]. A [Job] is what [Job.Evolve] makes of its events, so anyone who reads
// the log arrives at the same state. A job that meets no trouble has five events:
//
//	JobCreated   JobQueued   JobDispatched   JobStarted   JobSucceeded
//	CREATED   →  QUEUED   →  DISPATCHED   →  RUNNING   →  SUCCEEDED
//
// # The job is created
//
// Each change becomes a job. Its [JobCreated] names the job's type, which says what code will run it,
// and its queue, here "4711". The sender gets its answer once that event is stored. A queue needs no
// setting up: it is the unfinished jobs of one stream, in the order of their positions. The first is the
// queue's head, and only the head may run. So the two changes run in order, while other materials run beside them.
//
// # One node owns its queue
//
// A node is a process that runs jobs. Every queue's name hashes to one of 256 slots. One elected node,
// the orchestrator, spreads the slots over the live nodes with [Cluster.Assign], and records the result as
// [SlotsAssigned]. The owner of a slot decides for all the queues in it.
//
// # The job runs
//
// Whenever something happens to a queue, its owner calls [Queue.Advance]. That is the central rule, and
// the place to start reading. It takes what the node knows, a [Turn], and returns what to write, a [Step].
// For our first job, given a free worker, that is [JobQueued], [JobDispatched] and [JobStarted]. The owner
// appends them on condition that nothing but new jobs has reached the stream since it last read it. So two
// nodes that both believe they own a queue cannot both start its head.
//
// Only when the start is stored does the node call the type's processor. That call is an attempt, and its
// [Ending] goes into the next turn. One commit then holds the first job's [JobSucceeded] and the second's start.
//
// # Or it fails
//
// An error is recorded as [JobFailed]. While the type's [Policy] allows more attempts, the job is RETRYING,
// and starts again after a delay that doubles each time. After the last attempt it is FAILED. Either way it
// stays at the head, so the second change waits and no other queue does. An attempt that only found the
// factory's system unavailable does not count, so an outage of any length fails no job.
//
// A FAILED job waits for an operator, who can mend its payload ([JobEdited]), give it fresh attempts
// ([Job.Restart]) or give it up ([Job.Archive]). SUCCEEDED and ARCHIVED are the only ways out of a queue, and
// both are final. Operators can also end a running attempt ([Job.Cancel]) and hold work back ([Cluster.Pause]).
//
// # Or its node dies
//
// The orchestrator then gives the node's slots to others. The new owner finds a head that is RUNNING on a node
// which is gone. If that attempt had committed its transaction, the job has succeeded. If not, the owner makes
// sure that it never will, writes [JobInterrupted], and starts the job again without using up an attempt.
//
// The job may be what killed the node, so it is a suspect, and runs with no other job beside it. If that
// node dies too, the job is BLACKLISTED ([JobBlacklisted]), and waits for an operator as a FAILED one does.
//
// # What else a job can wait for
//
//   - A time. A job with [JobCreated.RunAt] holds its queue until then.
//   - Other queues. A unit is a job that stands in several, and has a stream of its own. Each queue's owner
//     writes [JobReachedHead] there, and the job runs once it heads them all.
//   - Other jobs. [JobCreated.DependsOn] names them, and a [JobDependencyFinished] strikes each off.
//   - A resource. A [Limit] bounds how many jobs use it at once, or how often, in the whole cluster.
//   - An agent. [JobHandedOver] gives jobs to a process at a remote site, which runs them in order and reports back.
//
// # Its success may create others
//
// [JobSucceeded] then records their ids ([FollowUps]), and the orchestrator appends a [JobCreated] for each, which names its
// parent. They enter their queues in their parents' order, and nothing waits for them. A message and all that follows from it is a flow.
//
// # Afterwards
//
// The events stay, as the job's history. Housekeeping may copy them to cold storage ([JobsColdStored]) and
// drop them from the log ([JobsPurged]), though it drops none of a queue under a legal hold ([QueueHeld]).
//
// # What the rules guarantee
//
// A job starts only when every earlier job of its queues has succeeded or been archived. A finished
// job never starts again. A failed job holds back only its own queues, and the jobs that depend on it.
//
// The transcripts in engine/internal/simulation/testdata show these cases commit by commit.
package domain
