package retention_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/systemtest"
)

const plantSegment = `<E1MARCM SEGMENT="1"><MSGFN>004</MSGFN><WERKS>%d</WERKS><PSTAT>VEDLB</PSTAT><EKGRP>%03d</EKGRP><DISMM>PD</DISMM>` +
	`<DISPO>%03d</DISPO><PLIFZ>%d</PLIFZ><WEBAZ>2</WEBAZ><PERKZ>M</PERKZ><DISLS>EX</DISLS><BESKZ>F</BESKZ><MINBE>%d.000</MINBE>` +
	`<EISBE>%d.000</EISBE><BSTMI>%d.000</BSTMI><BSTMA>%d.000</BSTMA><FHORI>000</FHORI><LADGR>0001</LADGR><MTVFP>02</MTVFP>` +
	`<PRCTR>%010d</PRCTR><STAWN>%08d</STAWN><HERKL>DE</HERKL><HERKR>08</HERKR><LGPRO>0001</LGPRO><LGFSB>0002</LGFSB>` +
	`<AUSSS>0.00</AUSSS><LOSGR>1.000</LOSGR><DZEIT>0</DZEIT><MAABC>B</MAABC></E1MARCM>` + "\n"

// packetOfMaterials returns the IDocs with the numbers from first up to end, each of 3.3 kB and with five plants.
func packetOfMaterials(first, end, materials int) intake.Submission {
	packet := []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<MATMAS05>")
	for i := first; i < end; i++ {
		_, idoc, _ := bytes.Cut(sampleidoc.Material(strconv.Itoa(100_000+i%materials), 1+i/materials), []byte("<MATMAS05>"))
		idoc, _, _ = bytes.Cut(idoc, []byte("</E1MARAM>"))
		packet = append(packet, idoc...)
		n := rand.New(rand.NewPCG(uint64(i), 0)).IntN
		for plant := 2200; plant <= 2500; plant += 100 { // the sample has one already
			packet = fmt.Appendf(packet, plantSegment, plant, n(1000), n(1000), n(60), n(500), n(500), n(100), n(9000), n(10_000), n(1e8))
		}
		packet = append(packet, "</E1MARAM>\n</IDOC>"...)
	}
	packet = append(packet, "</MATMAS05>\n"...)
	return intake.Submission{Type: matmas.Type().Name, Payload: processors.Payload{ContentType: sampleidoc.ContentType, Data: packet}}
}

// sizes returns the bytes of each table, with its TOAST table, and of each index.
func (r *rig) sizes() map[string]int64 {
	return r.sizesBy(`
		SELECT relname, sum(pg_table_size(c.oid))::bigint FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relkind IN ('r', 'i') AND starts_with(nspname, 'jobledger') GROUP BY 1`)
}

// sizesBy returns the rows of a query for names and sizes.
func (r *rig) sizesBy(sql string) map[string]int64 {
	rows, _ := r.DB.Query(r.ctx, sql)
	sizes := map[string]int64{}
	var name string
	var size int64
	_, err := pgx.ForEachRow(rows, []any{&name, &size}, func() error {
		sizes[name] = size
		return nil
	})
	require.NoError(r.T, err)
	return sizes
}

// reportGrowth reports what the database has grown by for each job, and prints the parts that have 10 bytes or more.
func reportGrowth(b *testing.B, phase string, jobs int, before, after map[string]int64) {
	var total int64
	for _, name := range slices.Sorted(maps.Keys(after)) {
		grown := after[name] - before[name]
		total += grown
		if perJob := grown / int64(jobs); perJob >= 10 {
			fmt.Printf("%-7s %-40s %5d B/job\n", phase, name, perJob)
		}
	}
	b.ReportMetric(float64(total/int64(jobs)), phase+"-B/job")
}

// walBytes returns how much WAL the server has written, for all its databases.
func (r *rig) walBytes() (written int64) {
	require.NoError(r.T, r.DB.QueryRow(r.ctx, `SELECT (pg_current_wal_insert_lsn() - '0/0')::bigint`).Scan(&written))
	return written
}

// BenchmarkSpace sends JOBLEDGER_BENCH_JOBS MATMAS in packets of 100, four for each material.
// Run it with -benchtime 1x, and on a server that does nothing else, or the WAL is not its own.
func BenchmarkSpace(b *testing.B) {
	jobs := setting(b, "JOBLEDGER_BENCH_JOBS", 10_000)
	base := systemtest.New(b)
	base.Options.AuditKey.File = filepath.Join(b.TempDir(), "audit.key")
	materials := matmas.Type()
	materials.Retention = time.Hour
	base.Options.Types = append(base.Options.Types, materials)
	r := setUp(base, true)
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	rest := func() {
		_, err := r.Client().Sealer.Checkpoint(r.ctx)
		require.NoError(b, err)
		r.settle()
	}
	rest()
	empty, walBefore := r.sizes(), r.walBytes()

	for first := 0; first < jobs; first += 100 {
		r.Submit(packetOfMaterials(first, min(first+100, jobs), max(jobs/4, 1)))
	}
	r.Eventually(func(t *assert.CollectT) { require.Equal(t, jobs, r.count(`jobs_finished WHERE state = 'SUCCEEDED'`)) })
	rest()
	b.ReportMetric(float64((r.walBytes()-walBefore)/int64(jobs)), "WAL-B/job")
	reportGrowth(b, "live", jobs, empty, r.sizes())
	var payload float64
	require.NoError(b, r.DB.QueryRow(r.ctx, `SELECT avg(payload_size) FROM jobledger.job_origins`).Scan(&payload))
	b.ReportMetric(payload, "payload-B/job")

	require.Equal(b, jobs, r.archive().Jobs)
	require.Equal(b, jobs, r.delete().Jobs)
	rest()
	_, err := r.DB.Exec(r.ctx, `VACUUM FULL`)
	require.NoError(b, err)
	reportGrowth(b, "purged", jobs, empty, r.sizes())
	var cold int64
	for _, file := range append(r.files(), r.sealFiles()...) {
		info, err := os.Stat(file)
		require.NoError(b, err)
		cold += info.Size()
	}
	b.ReportMetric(float64(cold/int64(jobs)), "cold-B/job")
}
