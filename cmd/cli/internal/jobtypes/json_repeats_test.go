package jobtypes

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARepeatedKeyIsRefusedWhereItMakesTheQueueAmbiguous(t *testing.T) {
	for _, c := range []struct{ path, payload, key string }{
		{"id", `{"id":8,"id":9}`, "id"},
		{"id", `{"x":1,"x":2, "id":8 , "\u0069d":9,"y":1,"y":2}`, "id"},
		{"id", `{"id":8,"id":null}`, "id"},
		{"a.id", `{"a":{"id":8,"id":8},"a":{"id":9}}`, "a"},
		{"a.id", `{"a":{},"a":{"id":8}}`, "a"},
		{"l.1.id", `{"l":[{"id":1,"id":2},{"id":8,"id":9}]}`, "id"},
		{"l.#(k==1).id", `{"l":[{"k":1,"k":2,"id":8},{"k":1,"id":9}]}`, "k"},
	} {
		built, sent := hook(t, "queue: {json: '"+c.path+"'}"), payload(c.payload)
		_, err := built.Queue(sent)
		assert.ErrorContains(t, err, `repeats the key "`+c.key+`"`, c)

		former, err := built.FormerQueue(sent)
		assert.NoError(t, err, c)
		assert.Equal(t, "8", former, c)
		sent.Format1 = true
		stored, err := built.Queue(sent)
		assert.NoError(t, err, c)
		assert.Equal(t, "8", stored, c)
	}
	for _, text := range []string{
		`{"a":{"id":8,"id":8.0}}`, `{"a":{"id":8,"x":1},"a":{"id":8,"x":2}}`, `{"id":1,"id":2,"a":{"id":8}}`, `{"a":{"id":8,"x":"\ud800"}}`,
	} {
		queue, err := hook(t, "queue: {json: a.id}").Queue(payload(text))
		assert.NoError(t, err, text)
		assert.Equal(t, "8", queue, text)
	}
}
