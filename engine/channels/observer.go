package channels

// Observer is told how a source is doing.
type Observer interface {
	Healthy()           // it has looked, and all is well
	Active()            // it has taken files
	Failing(err error)  // it cannot go on for now
	Rejected(err error) // it has set one file aside
	Waiting(err error)  // it leaves a file where it is, which need not be a fault
}
