package matmas_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func serial(second int) string {
	return time.Date(2025, time.January, 1, 12, 0, second, 0, time.UTC).Format("20060102150405")
}

func from(sender string, second int) string { return "SNDPRN=" + sender + " SERIAL=" + serial(second) }

func TestAMaterialEndsAsInSerialOrderHoweverItsMessagesArrive(t *testing.T) {
	tx, err := database(t).Begin(ctx)
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(ctx)) }()
	runs := 0
	rapid.Check(t, func(t *rapid.T) {
		runs++
		one := func(name string, values ...string) string {
			return " " + name + "=" + rapid.SampledFrom(values).Draw(t, name)
		}
		messages := make([]string, rapid.IntRange(2, 7).Draw(t, "messages"))
		for i := range messages {
			texts := make([]string, rapid.IntRange(0, 3).Draw(t, "texts"))
			for j := range texts {
				texts[j] = one("MSGFN", "004", "005", "003", "023") + one("SPRAS", "D", "F", "I", "E") + one("MAKTX", fmt.Sprint("text", i), "same", "/", "")
			}
			material := "MATNR=NUMBER" + one("MSGFN", "005", "004", "003", "023") + one("MTART", "A", "B", "/", "") + one("MEINS", "KGM", "PCE", "/") + one("LVORM", "X", "/", "")
			messages[i] = message(from("S", i), material, texts...)
		}
		run := func(number string, messages []string) *matmas.Material {
			var folded matmas.Material
			for _, m := range messages {
				folded.Apply(apply(t, tx, strings.Replace(m, "NUMBER", number, 1)))
				require.Equal(t, &folded, find(t, tx, number), "the history and the table agree")
			}
			folded.Number = ""
			return &folded
		}
		require.Equal(t, run(fmt.Sprint("A", runs), messages), run(fmt.Sprint("B", runs), rapid.Permutation(messages).Draw(t, "arrival")))
	})
}

func TestAnOvertakenIDocSaysWhatItLeftAlone(t *testing.T) {
	db := database(t)
	apply(t, db, message(from("S", 5), "MATNR=M MTART=FERT LVORM=/", "SPRAS=E MAKTX=new", "MSGFN=003 SPRAS=F"))
	change := apply(t, db, message(from("S", 1), "MATNR=M MTART=ROH MEINS=KGM", "SPRAS=D MAKTX=alt", "SPRAS=E MAKTX=old", "SPRAS=F MAKTX=vieux"))
	assert.Equal(t, []string{"type", "description.EN", "description.FR"}, change.Superseded)
	assert.Contains(t, change.Warning, "(SERIAL "+serial(5)+"), so it did not set type, description.EN, description.FR")
	assert.Equal(t, &matmas.Material{
		Number: "M", Type: "FERT", BaseUnit: "KGM", Revision: 2,
		Descriptions: []matmas.Description{{Language: "DE", Text: "alt"}, {Language: "EN", Text: "new"}},
	}, find(t, db, "M"))
}

func TestOnlyTimeStampsOfOneSenderAreCompared(t *testing.T) {
	db := database(t)
	for i, step := range []struct {
		control string
		applies bool
	}{
		{from("A", 5), true}, {from("A", 5), true}, {from("B", 1), true}, {"SNDPRN=A", true}, {from("A", 4), false}, {from("B", 2), true},
		{"SNDPRN=A SERIAL=BUS10010060001000009", true}, {"SNDPRN=A SERIAL=BUS10010060001000001", true},
		{"SNDPRN=A SERIAL=99999999999999", true}, {"SNDPRN=A SERIAL=00000000000000000001", true}, {from("A", 6), true},
	} {
		change := apply(t, db, message(step.control, fmt.Sprint("MATNR=M MTART=T", i)))
		assert.Equal(t, step.applies, change.Warning == "", i)
		assert.Equal(t, step.applies, find(t, db, "M").Type == fmt.Sprint("T", i), i)
	}
}

func TestOldMessagesArePrunedButForThoseThatStillDecide(t *testing.T) {
	db := database(t)
	apply(t, db, message(from("S", 2), "MATNR=M MEINS=KGM", "SPRAS=D MAKTX=neu", "MSGFN=003 SPRAS=F"))
	for i := range 50 {
		texts := map[int][]string{20: {"SPRAS=I MAKTX=nuovo"}}[i] // in the middle of the second row
		apply(t, db, message(from("S", 3+i), "MATNR=M MTART=ROH", texts...))
	}
	_, err := db.Exec(ctx, `UPDATE jobledger.materials SET revision = 1999`)
	require.NoError(t, err)
	apply(t, db, message(from("S", 59), "MATNR=M MTART=FERT"))
	var kept []int64
	require.NoError(t, db.QueryRow(ctx, `SELECT array_agg(revision ORDER BY revision) FROM jobledger.material_messages`).Scan(&kept))
	assert.Equal(t, []int64{1, 16, 2000}, kept)

	late := apply(t, db, message(from("S", 1), "MATNR=M MTART=HALB MEINS=PCE", "SPRAS=D MAKTX=alt", "SPRAS=F MAKTX=vieux", "SPRAS=I MAKTX=vecchio"))
	assert.Equal(t, []string{"type", "baseUnit", "markedForDeletion", "description.DE", "description.FR", "description.IT"}, late.Superseded)
}

func TestMessagesThatShareARowKeepTheirOwnSerialsSendersAndFields(t *testing.T) {
	db := database(t)
	for i := range 20 {
		apply(t, db, message(from("S", 2*i), "MATNR=M MTART=ROH LVORM=/"))
	}
	apply(t, db, message(from(`T",]`, 50), "MATNR=M MEINS=KGM LVORM=/"))
	var rows int
	require.NoError(t, db.QueryRow(ctx, `SELECT count(*) FROM jobledger.material_messages`).Scan(&rows))
	assert.Equal(t, 2, rows)

	const all = "MATNR=M MTART=HALB MEINS=PCE"
	late := apply(t, db, message(from("S", 37), all))
	assert.Equal(t, []string{"type"}, late.Superseded)
	assert.Contains(t, late.Warning, "same sender (SERIAL "+serial(38)+")")
	assert.Equal(t, []string{"baseUnit"}, apply(t, db, message(from(`T",]`, 49), all)).Superseded)
	assert.Empty(t, apply(t, db, message(from("S", 39), all)).Superseded)
}

func TestAMaterialThatIsDeletedByHandBeginsAnew(t *testing.T) {
	db := database(t)
	for _, statement := range []string{`DELETE FROM jobledger.materials`, `TRUNCATE jobledger.materials`} {
		apply(t, db, message(from("S", 5), "MATNR=M MTART=FERT"))
		_, err := db.Exec(ctx, statement)
		require.NoError(t, err)
		assert.EqualValues(t, 1, apply(t, db, message(from("S", 1), "MATNR=M MTART=ROH")).Revision)
	}
}

// upgraded returns a database in which format 1 had stored the material M, with these results in the ledger.
func upgraded(t *testing.T, results ...string) *pgxpool.Pool {
	pool := pgtest.Pool(t, pgtest.URL(t))
	name, files := processor.(processors.Migrator).Migrations()
	first, err := fs.ReadFile(files, "migrations/1_materials.sql")
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(ctx, pool, migrate.Set{Name: name, Files: fstest.MapFS{"migrations/1_materials.sql": {Data: first}}}))
	_, err = pool.Exec(ctx, `
		CREATE TABLE jobledger.commits (position serial, stream text, submission boolean, events text);
		INSERT INTO jobledger.materials (number, type, base_unit, marked_for_deletion, descriptions, languages, revision, serials)
		VALUES ('M', 'FERT', '', false, '{"EN": "new", "DE": "alt"}', '{EN,DE}', 2, '{"S": "`+serial(9)+`"}')`)
	require.NoError(t, err)
	for _, result := range results {
		records, err := ledger.EncodeEvents([]domain.Event{{Fact: &domain.JobSucceeded{Result: &domain.Content{In: domain.InEvent, Text: result}}}})
		require.NoError(t, err)
		_, err = pool.Exec(ctx, `INSERT INTO jobledger.commits (stream, submission, events) VALUES ('queue-M', false, $1)`, string(records))
		require.NoError(t, err)
	}
	require.NoError(t, migrate.Apply(ctx, pool, migrate.Set{Name: name, Files: files}))
	return pool
}

func TestAMaterialThatFormat1StoredGoesOnInSerialOrder(t *testing.T) {
	results := []string{
		`{"material":"M","revision":1,"type":"ROH","sender":"S","serial":"` + serial(1) + `","descriptions":[{"language":"EN","text":"old"},{"language":"DE","text":"alt"}]}`,
		`{"material":"M","revision":2,"type":"FERT","sender":"S","serial":"` + serial(9) + `","descriptions":[{"language":"EN","text":"new"},{"language":"FR","text":""}]}`,
	}
	late := message(from("S", 5), "MATNR=M MTART=HALB MEINS=KGM", "SPRAS=E MAKTX=between", "SPRAS=D MAKTX=dazwischen", "SPRAS=F MAKTX=entre")
	for name, c := range map[string]struct {
		results []string
		want    string
	}{
		"by its results":                     {results, "FERT KGM [{EN new} {DE dazwischen}]"},
		"by what it has, once they are gone": {nil, "FERT KGM [{EN new} {DE alt} {FR entre}]"},
	} {
		t.Run(name, func(t *testing.T) {
			db := upgraded(t, c.results...)
			apply(t, db, late)
			m := find(t, db, "M")
			assert.Equal(t, c.want, fmt.Sprintf("%s %s %v", m.Type, m.BaseUnit, m.Descriptions))
			apply(t, db, message(from("S", 10), "MATNR=M MTART=HAWA"))
			assert.Equal(t, "HAWA", find(t, db, "M").Type)
		})
	}
}
