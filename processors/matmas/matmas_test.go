package matmas_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	ctx       = context.Background()
	processor = matmas.Type().Processor
	split     = processor.(processors.Splitter).Split
)

func database(t *testing.T) *pgxpool.Pool {
	pool := pgtest.Pool(t, pgtest.URL(t))
	name, files := processor.(processors.Migrator).Migrations()
	require.NoError(t, migrate.Apply(ctx, pool, migrate.Set{Name: name, Files: files}))
	return pool
}

// apply runs a document's jobs and gives the last one's result.
func apply(t require.TestingT, db attempt.Tx, document string) matmas.Change {
	return applyPayload(t, db, processors.Payload{Data: []byte(document)})
}

func applyPayload(t require.TestingT, db attempt.Tx, payload processors.Payload) (change matmas.Change) {
	parts, err := split(payload)
	require.NoError(t, err)
	for _, part := range parts {
		record := &attempt.Record{Begin: func(context.Context) (attempt.Tx, error) { return db, nil }}
		require.NoError(t, processor.Process(ctx, attempt.Bind(&processors.Job{Payload: part.Payload}, record)))
		_, result := record.Result()
		data, err := io.ReadAll(result)
		require.NoError(t, err)
		change, err = matmas.ParseChange(data)
		require.NoError(t, err)
		require.Equal(t, part.Queue, change.Material)
	}
	return change
}

func find(t require.TestingT, db matmas.Querier, number string) *matmas.Material {
	m, err := matmas.Find(ctx, db, number)
	require.NoError(t, err)
	return m
}

// fields turns "A=1 B=2" into XML.
func fields(pairs string) (xml string) {
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		xml += fmt.Sprintf("<%s>%s</%[1]s>", name, value)
	}
	return xml
}

func message(control, material string, texts ...string) string {
	xml := "<MATMAS05><IDOC><EDI_DC40>" + fields(control) + "</EDI_DC40><E1MARAM>" + fields(material)
	for _, text := range texts {
		xml += "<E1MAKTM>" + fields(text) + "</E1MAKTM>"
	}
	return xml + "<E1MARCM><LVORM>X</LVORM><MATNR>OTHER</MATNR></E1MARCM></E1MARAM></IDOC></MATMAS05>"
}

func TestMessagesChangeAMaterialByTheRulesOfSAP(t *testing.T) {
	db := database(t)
	var folded matmas.Material
	for i, step := range []struct{ material, texts, differences, description string }{
		{"MSGFN=009 MTART=ROH MEINS=KGM", "SPRAS=D MAKTX=Stahl,SPRAS=c MAKTX=Acer", "[{type  ROH} {baseUnit  KGM} {description.DE  Stahl} {description.CA  Acer}]", "Stahl"},
		{"MSGFN=018 MTART=/ LVORM=X", "MSGFN=004 SPRAS=D SPRAS_ISO=en MAKTX=Steel", "[{markedForDeletion false true} {description.EN  Steel}]", "Steel"},
		{"LVORM=/ MEINS=", "SPRAS=E MAKTX=/,MSGFN=023 SPRAS=D MAKTX=Eisen", "[]", "Steel"},
		{"MSGFN=023 MTART=FERT", "MSGFN=003 SPRAS=E MAKTX=Steel", "[{description.EN Steel }]", "Stahl"},
		{"MSGFN=005 MEINS=TNE", "SPRAS=D,SPRAS=§ MAKTX=Odd", "[{baseUnit KGM TNE} {markedForDeletion true false} {description.DE Stahl } {description.§  Odd}]", "Acer"},
		{"MSGFN=003", "", "[{markedForDeletion false true}]", "Acer"},
	} {
		change := apply(t, db, message("", "MATNR=000000000000008150 "+step.material, strings.Split(step.texts, ",")...))
		assert.Equal(t, step.differences, fmt.Sprint(folded.Apply(change)))
		assert.Equal(t, step.description, folded.Description(""))
		assert.EqualValues(t, i+1, folded.Revision)
		assert.Equal(t, &folded, find(t, db, "008150"))
	}
	assert.Equal(t, []string{"Acer", "Acer", ""}, []string{folded.Description("ca"), folded.Description("c"), folded.Description("FR")})
}

func TestTheTableIsAlwaysTheFoldOfTheResults(t *testing.T) {
	tx, err := database(t).Begin(ctx)
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(ctx)) }()
	runs := 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		one := func(name string, values ...string) string {
			return " " + name + "=" + rapid.SampledFrom(values).Draw(t, name)
		}
		var folded matmas.Material
		for range rapid.IntRange(1, 6).Draw(t, "messages") {
			texts := make([]string, rapid.IntRange(0, 4).Draw(t, "texts"))
			for i := range texts {
				texts[i] = one("MSGFN", "004", "005", "003", "023") + one("SPRAS", "D", "E", "F", "") + one("MAKTX", "a", `"{b},\`, "NULL", "/", "")
			}
			material := fmt.Sprint("MATNR=", runs) + one("MSGFN", "005", "003", "023") + one("MTART", "A", "B", "/", "") + one("LVORM", "X", "/", "")
			folded.Apply(apply(t, tx, message("", material, texts...)))
			require.Equal(t, &folded, find(t, tx, folded.Number))
		}
		var description string
		require.NoError(t, tx.QueryRow(ctx, `SELECT description FROM jobledger.materials WHERE number = $1`, folded.Number).Scan(&description))
		require.Equal(t, folded.Description(""), description)
	})
}

func TestTheNumberComesFromTheFirstFieldThatHasOne(t *testing.T) {
	for material, want := range map[string]string{
		"MATNR=SHORT MATNR_LONG=LONG":                         "LONG",
		"MATNR=0A MATNR_LONG=/":                               "0A",
		"MATNR= E1MARA1=<MATNR_EXTERNAL>EXT</MATNR_EXTERNAL>": "EXT",
	} {
		parts, err := split(processors.Payload{Data: []byte(message("", material))})
		require.NoError(t, err)
		assert.Equal(t, want, parts[0].Queue)
	}
}

func TestAPacketWithOneBadMaterialIsRefusedWhole(t *testing.T) {
	good := message("DOCNUM=01", "MATNR=A")
	for bad, want := range map[string]string{
		message("DOCNUM=02", "MTART=ROH"):              "IDoc 2 has no material number",
		message("DOCNUM=02", "MATNR=A&#10;B"):          "control character U+000A",
		message("", "MATNR="+strings.Repeat("A", 513)): "the limit is 512",
		"<IDOC><E1MAKTM/><E1MARAM/><E1MARAM/></IDOC>":  "an E1MAKTM before them all",
		"<ORDERS05><IDOC><E1EDK01/></IDOC></ORDERS05>": "of type ORDERS05",
	} {
		parts, err := split(processors.Payload{Data: []byte("<Messages>" + good + bad + "</Messages>")})
		assert.ErrorContains(t, err, want)
		assert.Empty(t, parts)
	}
}

func TestFlatFilesTheExampleAndTheSamplesAreRead(t *testing.T) {
	db := database(t)
	apply(t, db, fmt.Sprintf("EDI_DC40\n%-63s009%-73sX%-32s%-776sLONG NUMBER 1\n%-63s009F%-40sFR\n", "E2MARAM009", "SHORT", "HIBE", "LTR", "E2MAKTM001", "Huile légère"))
	assert.Equal(t, &matmas.Material{
		Number: "LONG NUMBER 1", Type: "HIBE", BaseUnit: "LTR", MarkedForDeletion: true, Revision: 1,
		Descriptions: []matmas.Description{{Language: "FR", Text: "Huile légère"}},
	}, find(t, db, "LONG NUMBER 1"))

	example, err := os.ReadFile("../../examples/idoc/material.xml")
	require.NoError(t, err)
	apply(t, db, string(example))
	assert.Equal(t, "Coolant pump 100 l/min", find(t, db, "PUMP-100").Description(""))

	for _, number := range []string{"17", "A&B", "A NUMBER OF MORE THAN 18"} {
		first, second := apply(t, db, string(sampleidoc.Material(number, 1))), apply(t, db, string(sampleidoc.Material(number, 2)))
		assert.NotEqual(t, first.IDoc, second.IDoc)
		assert.Equal(t, sampleidoc.Description(number, 2), find(t, db, number).Description(""))
	}
}

func TestMaterialsAreListedInPages(t *testing.T) {
	db := database(t)
	for _, number := range []string{"B2", "A", "B%", "Bü", "C"} {
		apply(t, db, message("", "MATNR="+number))
	}
	for page, want := range map[matmas.Page]string{
		{}: "A B% B2 Bü C ", {Limit: 2, After: "B%"}: "B2 Bü ", {Prefix: "B", After: "B2"}: "Bü ", {Prefix: "B%"}: "B% ", {Prefix: "\x00"}: "",
	} {
		found, err := matmas.List(ctx, db, page)
		require.NoError(t, err)
		got := ""
		for _, m := range found {
			got += m.Number + " "
		}
		assert.Equal(t, want, got)
	}
	assert.Nil(t, find(t, db, "D"))
	assert.Nil(t, find(t, db, "\x00"))
	assert.Nil(t, find(t, pgtest.Pool(t, pgtest.URL(t)), "A"), "before the table exists")
}

func BenchmarkSplit(b *testing.B) {
	payload := processors.Payload{Data: sampleidoc.Material("8150", 2)}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := split(payload); err != nil {
			b.Fatal(err)
		}
	}
}

func TestABatchDoesWhatItsJobsWouldDoAlone(t *testing.T) {
	alone, together := database(t), database(t)
	batch := func(documents ...string) (changes []matmas.Change, err error) {
		var jobs []*processors.Job
		var records []*attempt.Record
		for _, document := range documents {
			record := &attempt.Record{Begin: func(context.Context) (attempt.Tx, error) { return together, nil }}
			jobs, records = append(jobs, attempt.Bind(&processors.Job{Payload: processors.Payload{Data: []byte(document)}}, record)), append(records, record)
		}
		if err := processor.(processors.Batcher).ProcessBatch(ctx, jobs); err != nil {
			return nil, err
		}
		for _, record := range records {
			_, result := record.Result()
			data, err := io.ReadAll(result)
			require.NoError(t, err)
			change, err := matmas.ParseChange(data)
			require.NoError(t, err)
			changes = append(changes, change)
		}
		return changes, nil
	}
	for _, documents := range [][]string{
		{message("SNDPRN=X SERIAL=20250101120005", "MATNR=B MTART=ROH LVORM=X", "SPRAS=D MAKTX=Stahl"), message("", "MATNR=A", "SPRAS=E MAKTX=Iron")},
		{
			message("SNDPRN=Y", "MATNR=C"), message("SNDPRN=Z", "MATNR=A LVORM=X", "MSGFN=003 SPRAS=E", "SPRAS=F MAKTX=Fer"),
			message("SNDPRN=X SERIAL=20250101120001", "MATNR=B LVORM=/", "SPRAS=E MAKTX=Steel"),
		},
	} {
		changes, err := batch(documents...)
		require.NoError(t, err)
		for i, document := range documents {
			require.Equal(t, apply(t, alone, document), changes[i])
			require.Equal(t, find(t, alone, changes[i].Material), find(t, together, changes[i].Material))
		}
	}
	_, err := batch(message("", "MATNR=D"), message("", "MATNR=D"))
	require.Error(t, err, "two changes of one material have to go one by one")
	require.Nil(t, find(t, together, "D"))
}
