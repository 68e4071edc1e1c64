package command

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"
)

// Where is the repeatable flag --where. As JSON it is GraphQL's [AttributeMatch!].
type Where []attributeMatch

type attributeMatch struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// AddFlag adds the flag to a command's.
func (w *Where) AddFlag(flags *pflag.FlagSet) {
	flags.Var(w, "where", "only jobs whose attribute has this value, as `NAME=VALUE`; repeat it for several that must all hold")
}

func (*Where) Type() string { return "NAME=VALUE" }

func (w *Where) String() string {
	pairs := make([]string, len(*w))
	for i, match := range *w {
		pairs[i] = match.Name + "=" + match.Value
	}
	return strings.Join(pairs, " ")
}

// Set ends the name at the first =, so a value may hold more.
func (w *Where) Set(text string) error {
	name, value, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if name == "" || strings.TrimSpace(value) == "" {
		return errors.New("it needs an attribute's name and a value, as in plant=1000")
	}
	*w = append(*w, attributeMatch{name, value})
	return nil
}
