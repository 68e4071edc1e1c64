package matmas

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/jobledger/jobledger/processors"
)

// Output returns the material as the output of a job: JSON with the fields of GraphQL's Material, and null where that has null.
func (m *Material) Output() (processors.Payload, error) {
	data, err := json.Marshal(struct {
		Number            string        `json:"number"`
		Type              *string       `json:"type"`
		BaseUnit          *string       `json:"baseUnit"`
		Description       *string       `json:"description"`
		Descriptions      []Description `json:"descriptions"`
		MarkedForDeletion bool          `json:"markedForDeletion"`
		Revision          int64         `json:"revision"`
	}{m.Number, orNull(m.Type), orNull(m.BaseUnit), orNull(m.Description("")), m.Descriptions, m.MarkedForDeletion, m.Revision})
	return processors.Payload{ContentType: "application/json", Data: data}, err
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// outputs reads the materials of a batch from its transaction, all in one query, when the first is asked for.
type outputs struct {
	tx        processors.Tx
	changes   []*Change
	materials []Material // nil until then
}

// after returns the output of the job that made a change.
func (o *outputs) after(change *Change) func(context.Context) (processors.Payload, error) {
	return func(ctx context.Context) (processors.Payload, error) {
		if err := o.read(ctx); err != nil {
			return processors.Payload{}, err
		}
		i := slices.IndexFunc(o.materials, func(m Material) bool { return m.Number == change.Material && m.Revision == change.Revision })
		if i < 0 {
			return processors.Payload{}, fmt.Errorf("the material %s is no longer as this job left it", change.Material)
		}
		return o.materials[i].Output()
	}
}

func (o *outputs) read(ctx context.Context) (err error) {
	if o.materials != nil {
		return nil
	}
	numbers := make([]string, len(o.changes))
	for i, change := range o.changes {
		numbers[i] = change.Material
	}
	o.materials, err = query(ctx, o.tx, `WHERE number = ANY ($1)`, numbers)
	return err
}
