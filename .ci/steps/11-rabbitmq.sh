# The broker tests start private servers on loopback and need only the binaries.
[[ -x /usr/lib/rabbitmq/bin/rabbitmq-server ]] || apt_install rabbitmq-server

# Debian has no RabbitMQ 4, whose quorum queues differ. It comes from conda-forge.
if [[ ! -x $CI_TOOLS/rabbitmq4-server ]]; then
	command -v micromamba >/dev/null || { echo "Install micromamba, with which this step fetches RabbitMQ 4." >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$CI_TOOLS/rabbitmq4" --override-channels --channel conda-forge 'rabbitmq-server=4.2'
	ln -sf rabbitmq4/lib/rabbitmq/sbin/rabbitmq-server "$CI_TOOLS/rabbitmq4-server"
fi
