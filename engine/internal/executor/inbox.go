package executor

import "sync"

// inbox carries news to the loop without making the sender wait. The attempts and
// appends in flight bound it: each posts once.
type inbox struct {
	mu    sync.Mutex
	news  []func() error
	spare []func() error
	wake  chan struct{}
}

func (i *inbox) post(apply func() error) {
	i.mu.Lock()
	i.news = append(i.news, apply)
	i.mu.Unlock()
	select {
	case i.wake <- struct{}{}:
	default:
	}
}

// deliver applies all the news on the caller's goroutine.
func (i *inbox) deliver() error {
	i.mu.Lock()
	news := i.news
	i.news = i.spare
	i.mu.Unlock()
	for _, apply := range news {
		if err := apply(); err != nil {
			return err
		}
	}
	clear(news)
	i.spare = news[:0]
	return nil
}
