# The pooler's test starts a private PgBouncer on loopback and needs only the binary.
[[ -x /usr/sbin/pgbouncer ]] || command -v pgbouncer >/dev/null || apt_install pgbouncer
