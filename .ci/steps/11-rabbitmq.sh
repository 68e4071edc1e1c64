# The broker tests start a private server on loopback and need only the binaries.
[[ -x /usr/lib/rabbitmq/bin/rabbitmq-server ]] || apt_install rabbitmq-server
