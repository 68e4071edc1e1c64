package idoc

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const testNotice = "the IDoc has the TEST flag, so it was recorded and neither applied nor passed on"

const testResult = `{"test":true,"warning":"` + testNotice + `"}`

// IsTest reports whether the control record has the TEST flag, with which SAP forbids a productive posting.
func (m Message) IsTest() bool { return strings.EqualFold(m.Control().Field("TEST"), "X") }

// RecordTest makes a job's result and log say that its IDoc was a test, and has it ignored, so that its type's Then is not called. The processor then returns nil.
func RecordTest(job *processors.Job) {
	job.Logf("%s", testNotice)
	job.Ignore(testNotice)
	job.SetResult("application/json", []byte(testResult))
}

// IsTestResult reports whether a job's result is that of RecordTest.
func IsTestResult(result []byte) bool { return string(result) == testResult }

// OnlyTests reports whether a payload has IDocs, all of them with the TEST flag.
func OnlyTests(payload processors.Payload) bool {
	tests, all := countTests(payload)
	return tests > 0 && tests == all
}

// SkipTest reports whether a job must not be processed because its payload is a test IDoc, and then records that.
// The processor returns the error. A packet that mixes test IDocs with real ones can be neither passed on nor left out, so it fails.
func SkipTest(job *processors.Job) (skip bool, _ error) {
	switch tests, all := countTests(job.Payload); tests {
	case 0:
		return false, nil
	case all:
		RecordTest(job)
		return true, nil
	}
	return true, processors.Permanent(errMixed)
}

var errMixed = redact.Own(errors.New("the packet mixes IDocs that have the TEST flag with real ones. " +
	"Give the job type a queue such as {idoc: sender}, which makes a job of each IDoc, then archive this job and submit the packet again"))

// countTests counts none in a payload that is no IDoc, and may count none in one without a test.
func countTests(payload processors.Payload) (tests, all int) {
	// XML has to spell the flag's name, which spares most IDocs a reading. In UTF-16 the search would miss it.
	if bytes.HasPrefix(payload.Data, []byte("<")) && bytes.IndexByte(payload.Data, 0) < 0 && !bytes.Contains(payload.Data, []byte("TEST")) {
		return 0, 0
	}
	messages := readControls(payload)
	for _, m := range messages {
		if m.IsTest() {
			tests++
		}
	}
	return tests, len(messages)
}

// asciiLines returns data with a ? for each byte outside ASCII, and with a last line end.
func asciiLines(data []byte) []byte {
	masked := append(bytes.Clone(data), '\n')
	for i, b := range masked {
		if b >= utf8.RuneSelf {
			masked[i] = '?'
		}
	}
	return masked
}
