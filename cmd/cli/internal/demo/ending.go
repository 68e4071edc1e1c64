package demo

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
)

const (
	blockedMaterial = "PUMP-4711"
	blockedMessages = 5
	badMessage      = 2

	trickleEvery     = 500 * time.Millisecond
	trickleMaterials = 50
	// The trickle ends by itself, so that a forgotten demo does not fill the disk.
	trickleFor = 8 * time.Hour
)

// unitRule is a rule such as a company might put on its table of materials. Only an edit gets a message past it.
const unitRule = `
	CREATE FUNCTION public.refuse_base_unit() RETURNS trigger LANGUAGE plpgsql AS $$
	BEGIN
		RAISE 'the base unit "%" is not known; MEINS must be PCE, KGM, LTR or MTR', NEW.base_unit;
	END $$;
	CREATE TRIGGER known_base_unit BEFORE INSERT OR UPDATE ON jobledger.materials
	FOR EACH ROW WHEN (NEW.base_unit NOT IN ('', 'PCE', 'KGM', 'LTR', 'MTR')) EXECUTE FUNCTION public.refuse_base_unit()`

func (d *demoRun) send(ctx context.Context, node *demoNode, jobType, contentType string, payload []byte) error {
	receipt, err := node.client.Submit(ctx, apiclient.Submission{
		Type: jobType, ContentType: contentType, Payload: io.NewSectionReader(bytes.NewReader(payload), 0, int64(len(payload))),
	})
	if err == nil {
		d.Position = receipt.Position
	}
	return err
}

// blockMaterial leaves one material with a message that has failed, and good ones waiting behind it.
func (d *demoRun) blockMaterial(ctx context.Context) error {
	db, err := pgx.Connect(ctx, d.database)
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	if _, err := db.Exec(ctx, unitRule); err != nil {
		return err
	}
	unit := regexp.MustCompile(`<MEINS>\w+`)
	for revision := 1; revision <= blockedMessages; revision++ {
		element := "<MEINS>PCE"
		if revision == badMessage {
			element = "<MEINS>PCS"
		}
		message := unit.ReplaceAll(sampleidoc.Material(blockedMaterial, revision), []byte(element))
		if err := d.send(ctx, d.nodes[0], config.MaterialType, sampleidoc.ContentType, message); err != nil {
			return err
		}
	}
	return d.await(ctx, "the number of failed jobs", 1, func() (int64, error) {
		data, err := remote.Query[struct{ Jobs remote.Page[remote.Job] }](ctx, d.Client,
			`query($state: JobState!) { jobs(filter: {states: [$state]}, first: 0) { totalCount } }`, apiclient.Variables{"state": domain.Failed})
		return data.Jobs.TotalCount, err
	})
}

// trickle sends a few messages. Revisions counts those that each material has had.
func (d *demoRun) trickle(ctx context.Context, revisions map[int]int) {
	for range 1 + rand.IntN(3) {
		i := rand.IntN(trickleMaterials)
		message := sampleidoc.Material(materialNumber(d.materials()+i), revisions[i]+1)
		// The visitor is invited to kill nodes. A message that misses is sent again in its material's next turn.
		if d.send(ctx, d.nodes[rand.IntN(len(d.nodes))], routeType, sampleidoc.ContentType, message) == nil {
			revisions[i]++
		}
	}
}
