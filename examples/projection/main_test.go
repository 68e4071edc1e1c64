package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestTheCatalogGainsMATKLFromAllPastMessages(t *testing.T) {
	example, err := os.ReadFile("material.xml")
	require.NoError(t, err)
	message := func(changes ...string) intake.Submission {
		return systemtest.Job("SAP-I-01", strings.NewReplacer(changes...).Replace(string(example)))
	}
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		start := func(p projections.Projection) *systemtest.Node {
			rig.Options.Types, rig.Options.Projections = []processors.Type{matmas.Type()}, []projections.Projection{p}
			return rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})
		}
		shows := func(view string, want ...string) {
			rig.Eventually(func(c *assert.CollectT) {
				rows, _ := rig.DB.Query(t.Context(), "SELECT v::text FROM "+view+" v ORDER BY 1")
				got, err := pgx.CollectRows(rows, pgx.RowTo[string])
				require.NoError(c, err)
				assert.Equal(c, want, got)
			})
		}
		first := start(catalog(1, "mtart", "meins"))
		rig.Await(domain.Succeeded, rig.Submit(message(), message("52010", "52011", "FITTINGS", "/", "HALB", "FERT"), message("52010", "52012", "VALVE", "HOSE"))...)
		resume := rig.Pause(domain.PausedType, "SAP-I-01")
		givenUp := rig.Submit(message("52010", "52013", "FITTINGS", "WRONG"))
		rig.Order((*commands.Commands).Archive, givenUp...)
		resume()
		rig.Await(domain.Archived, givenUp...)
		shows("jobledger.catalog", "(HOSE-20,1,HALB,PCE)", "(VALVE-20,2,FERT,PCE)")
		_, err := rig.DB.Exec(t.Context(), `CREATE VIEW public.finished_goods AS SELECT material FROM jobledger.catalog WHERE mtart = 'FERT'`)
		require.NoError(t, err)
		first.Stop()

		start(catalog(2, "mtart", "meins", "matkl"))
		shows("jobledger.catalog", "(HOSE-20,1,HALB,PCE,FITTINGS)", "(VALVE-20,2,FERT,PCE,FITTINGS)")
		shows("public.finished_goods", "(VALVE-20)")
	})
}

func TestNeitherAnOlderNorATestIDocOverwritesNewerData(t *testing.T) {
	example, err := os.ReadFile("material.xml")
	require.NoError(t, err)
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{matmas.Type()}
	rig.Options.Projections = []projections.Projection{catalog(2, "mtart", "meins", "matkl")}
	rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})
	message := func(serial, flag string, changes ...string) intake.Submission {
		changes = append(changes, "</EDI_DC40>", "<SERIAL>"+serial+"</SERIAL><TEST>"+flag+"</TEST></EDI_DC40>")
		return systemtest.Job("SAP-I-01", strings.NewReplacer(changes...).Replace(string(example)))
	}
	rig.Await(domain.Succeeded, rig.Submit(
		message("20250303120005", "", "HALB", "NEW", "FITTINGS", "/"),
		message("20250303120009", "X", "HALB", "TEST", "FITTINGS", "TEST"),
		message("20250303120001", "", "HALB", "OLD", "FITTINGS", "ONLY"),
		message("20250303120000", "", "HALB", "OLD", "FITTINGS", "OLDEST"),
		message("20250303120008", "", "<MATNR>", "<MSGFN>023</MSGFN><MATNR>"),
		message("20250303110000", "", "PRDCLNT200", "OTHER", "HALB", "/", "FITTINGS", "/", "PCE", "KGM"),
		message("20250303120009", "X", "VALVE", "HOSE"),
		message("", "", "VALVE", "LAST"))...)
	rig.Eventually(func(c *assert.CollectT) {
		rows, _ := rig.DB.Query(t.Context(), "SELECT c::text FROM jobledger.catalog c ORDER BY 1")
		got, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(c, err)
		assert.Equal(c, []string{"(LAST-20,1,HALB,PCE,FITTINGS)", "(VALVE-20,5,NEW,KGM,ONLY)"}, got)
	})
}
