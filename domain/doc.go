// Package domain holds Jobledger's rules as pure functions: no I/O, no clock.
//
// Everything that happens is an [Event] in a stream of one totally ordered log.
// [Job.Evolve], [Queue.Evolve] and [Cluster.Evolve] fold events into state.
// [Queue.Advance] decides what a queue's owner writes next, the verbs on [Job]
// decide what an operator's command writes, and [Cluster.Assign] decides who
// owns which queues.
//
// The rules guarantee that a job starts only when every earlier job of its
// queues has succeeded or been archived, that a finished job never starts
// again, and that a failed job holds back nothing but its own queues.
package domain
