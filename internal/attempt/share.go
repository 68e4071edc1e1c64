package attempt

// Reserve is how many of a process's workers or connections are kept for the job types
// that hold few: a ninth, and at most 16.
func Reserve(capacity int) int { return min((capacity+5)/9, 16) }

// AtShare reports whether the free workers are kept from a type that holds some. It may take one of the reserve
// only while it holds fewer than are free, so each type that hangs leaves half of the rest to the others.
func AtShare(held, free, capacity int) bool {
	return free > 0 && free <= held && free <= Reserve(capacity)
}
