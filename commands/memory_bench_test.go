package commands_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// BenchmarkMemoryOfAPacket reports the most memory that is in use while a packet of IDocs is submitted, per job.
// intake.Memory counts 4 KiB and four times the payload for each, which should not be less.
//
//	go test ./commands -run '^$' -bench MemoryOfAPacket -benchtime 1x
func BenchmarkMemoryOfAPacket(b *testing.B) {
	const jobs = 10_000
	for _, padding := range []int{0, 4000} {
		b.Run(fmt.Sprint("padding=", padding), func(b *testing.B) {
			rig := systemtest.New(b)
			rig.Options.Types = []processors.Type{matmas.Type()}
			system := rig.Client()
			var most uint64
			var packet strings.Builder
			for round := 0; b.Loop(); round++ {
				packet.Reset()
				packet.WriteString("<MATMAS05>")
				for i := range jobs {
					fmt.Fprintf(&packet, `<IDOC><EDI_DC40><DOCNUM>%016d</DOCNUM><SNDPRN>S</SNDPRN></EDI_DC40><E1MARAM><MATNR>M%[1]d</MATNR><X>%s</X></E1MARAM></IDOC>`,
						round*jobs+i+1, strings.Repeat("x", padding))
				}
				packet.WriteString("</MATMAS05>")
				submission := intake.Submission{Type: matmas.Type().Name, Payload: processors.Payload{Data: []byte(packet.String())}}
				most = max(most, mostInUse(func() {
					_, err := system.Intake.Submit(b.Context(), systemtest.Operator, []intake.Submission{submission})
					require.NoError(b, err)
				}))
			}
			b.ReportMetric(float64(most)/jobs, "B/job")
			b.ReportMetric(float64(packet.Len())/jobs, "payload-B/job")
		})
	}
}

// mostInUse returns by how many bytes the live heap grows at most during a call.
func mostInUse(call func()) uint64 {
	defer debug.SetGCPercent(debug.SetGCPercent(5))
	live := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	before := live()
	most, done := before, make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
				most = max(most, live())
			}
		}
	})
	call()
	close(done)
	watching.Wait()
	return most - before
}
