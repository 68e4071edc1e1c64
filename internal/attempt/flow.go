package attempt

import "context"

// Payload is a processors.Payload, and converts to one.
type Payload struct {
	ContentType string
	Data        []byte
	Format1     bool
}

// SetOutput replaces the function that gives the attempt's output.
func (r *Record) SetOutput(output func(context.Context) (Payload, error)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.output = output
}

// Output returns the function that gives the attempt's output, or nil if that is its result.
func (r *Record) Output() func(context.Context) (Payload, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.output
}

// SetSent notes what a receiver was sent.
func (r *Record) SetSent(sent Payload) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sent = &sent
}

// Sent returns what a receiver was sent, or nil.
func (r *Record) Sent() *Payload {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sent
}

// Ignore notes why the job did nothing.
func (r *Record) Ignore(why string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ignored = why
}

// Ignored returns why the job did nothing, or "".
func (r *Record) Ignored() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ignored
}
