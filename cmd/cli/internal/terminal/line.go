package terminal

import (
	"fmt"
	"io"
)

// JSONLine writes a value as one line of JSON.
func JSONLine[T any](w io.Writer, value T) error {
	text, err := encode(value, "")
	if err == nil {
		_, err = fmt.Fprintln(w, text)
	}
	return err
}
