package redact

import (
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
)

func TestAMaskHidesSecretsInEveryFormAndPiece(t *testing.T) {
	mask := NewMask("hunter2", "ter2-more", "short", `a "b"/c d`, "first line\nsecond line\n")
	for text, want := range map[string]string{
		"pw hunter2, hunter2.":   "pw ***, ***.",
		"hunter2-more overlaps":  "*** overlaps",
		"short stays":            "short stays",
		"?k=a+%22b%22%2Fc+d&x":   "?k=***&x",
		`{"k": "a \"b\"/c d"}`:   `{"k": "***"}`,
		"> second line\r\n> end": "> ***\r\n> end",
	} {
		assert.Equal(t, want, mask.Text(text))
	}
	assert.Equal(t, "*** and ***", mask.Piece("nter2 and hunte", true, true))
	assert.Equal(t, "nter2 and hunte", mask.Text("nter2 and hunte"))
}

func TestAMaskFindsASecretWhicheverOfItsCharactersAreEscaped(t *testing.T) {
	mask := NewMask("k3y/a+b==", `pä&<'ss😀`)
	for text, want := range map[string]string{
		`{"a":"k3y\/a+b==","b":"\/"}`:         `{"a":"***","b":"\/"}`,
		`"k3y/a\u002Bb\u003d\u003d".`:         `"***".`,
		`"{\"a\":\"k3y\\\/a+b==\"}"`:          `"{\"a\":\"***\"}"`,
		`p\u00e4\u0026\u003c\'ss\ud83d\ude00`: `***`,
		`?k=k3y%2fa%2bb%3d%3d&l=k3y/a%2Bb==`:  `?k=***&l=***`,
		`<b>p&auml;&amp;&lt;&#39;ss😀</b>&lt;`: `<b>***</b>&lt;`,
		`k3y&#x2F;a+b&#61;= 100% \u12 &x;`:    `*** 100% \u12 &x;`,
	} {
		assert.Equal(t, want, mask.Text(text))
	}
	assert.Equal(t, "*** and ***", mask.Piece(`y\/a+b== and k3y\/a`, true, true))
}

func TestASummaryKeepsTheHostAndTheCodeAndQuotesNothing(t *testing.T) {
	refused := &net.OpError{Op: "dial", Addr: &net.TCPAddr{IP: net.IPv4(10, 0, 0, 7), Port: 443}, Err: syscall.ECONNREFUSED}
	for want, err := range map[string]error{
		"":                                   errors.New("no such customer"),
		"PostgreSQL answered SQLSTATE 23505": &pgconn.PgError{Code: "23505", Message: "Ann exists"},
		"10.0.0.7:443: connection refused":   refused,
		"cannot look up mes: no such host":   &net.DNSError{Name: "mes", IsNotFound: true},
		"publish: unknown plant":             Prefix("publish", WithSummary(refused, "unknown plant")),
	} {
		assert.Equal(t, want, Summary(fmt.Errorf("for Ann: %w", err)))
	}
}

func TestAURLWhosePasswordMayBeCutShortIsRefused(t *testing.T) {
	for _, text := range []string{"ftp://ann:12/x@host/in", "s3://key:/x@bucket", "amqp://ann:p@ss#x@host", "amqp://ann:12?a=b@host"} {
		assert.ErrorIs(t, CheckURL(text), ErrUnescaped, text)
	}
	for _, text := range []string{"sftp://ann@host:22/home/ann@plant", "ftp://ann:p@ss@host/in", "amqps://ann:pw@host/?cacertfile=a@b", "file:///a:b/c@d"} {
		assert.NoError(t, CheckURL(text), text)
	}
}

func TestCredentialsAreMaskedInAnyText(t *testing.T) {
	for text, want := range map[string]string{
		`no argument "postgres://ann:p@s/s@db/jobs"`: `no argument "postgres://ann:***@db/jobs"`,
		`in "host=db Password = 'a b' user=ann"`:     `in "host=db Password = *** user=ann"`,
		"like amqp://user:password@host":             "like amqp://user:password@host",
		"no connection to https://mes:8443":          "no connection to https://mes:8443",
	} {
		assert.Equal(t, want, Credentials(text))
	}
}
