package attempt

// Link is embedded in a processor's job, and leads to its attempt's record. It has
// no exported method, so only Jobledger can set or follow it.
type Link struct{ record *Record }

func (l *Link) bind(record *Record) { l.record = record }

// Bind ties a *processors.Job to a record, and returns it.
func Bind[Job interface{ bind(*Record) }](job Job, record *Record) Job {
	job.bind(record)
	return job
}

// RecordOf returns a job's record. One that a user's test has made gets a record that nobody reads.
func RecordOf(l *Link) *Record {
	if l.record == nil {
		l.record = new(Record)
	}
	return l.record
}
