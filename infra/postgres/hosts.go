package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// host is one of those that the URL names.
type host struct {
	address string
	ways    []*pgconn.FallbackConfig // with TLS and without, as sslmode allows
	watch   *pgconn.PgConn           // for asking how it is; nil while there is none
}

func hostsOf(config *pgx.ConnConfig) (hosts []*host) {
	first := &pgconn.FallbackConfig{Host: config.Host, Port: config.Port, TLSConfig: config.TLSConfig}
	for _, way := range append([]*pgconn.FallbackConfig{first}, config.Fallbacks...) {
		_, address := pgconn.NetworkAddress(way.Host, way.Port)
		i := slices.IndexFunc(hosts, func(h *host) bool { return h.address == address })
		if i < 0 {
			i = len(hosts)
			hosts = append(hosts, &host{address: address})
		}
		hosts[i].ways = append(hosts[i].ways, way)
	}
	return hosts
}

// narrow makes a connection try no other host.
func (h *host) narrow(config *pgx.ConnConfig) {
	first := h.ways[0]
	config.Host, config.Port = first.Host, first.Port
	config.TLSConfig, config.Fallbacks = first.TLSConfig, h.ways[1:]
}

// answer is what a host said when it was asked how it is.
type answer struct {
	host   *host
	server server
	err    error
}

// ask finds out which server a host is. While a primary is being searched for, it keeps no
// connection to a standby, since the same name may lead to the primary at the next try.
func (h *host) ask(ctx context.Context, model *pgxpool.Config, expected server, searching bool) answer {
	if h.watch == nil {
		if err := h.connect(ctx, model, searching); err != nil {
			return answer{host: h, err: err}
		}
	}
	found, err := identify(ctx, h.watch, expected)
	if err != nil && (searching || !errors.Is(err, errReadOnly)) {
		h.disconnect(ctx)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", h.address, err)
	}
	return answer{h, found, err}
}

func (h *host) connect(ctx context.Context, model *pgxpool.Config, writable bool) (err error) {
	config := model.ConnConfig.Copy()
	h.narrow(config)
	if model.BeforeConnect != nil {
		if err := model.BeforeConnect(ctx, config); err != nil {
			return err
		}
	}
	config.ValidateConnect = nil
	if writable { // then each address of the host's name is tried
		config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
			_, err := identify(ctx, conn, server{})
			return err
		}
	}
	h.watch, err = pgconn.ConnectConfig(ctx, &config.Config)
	return err
}

func (h *host) disconnect(ctx context.Context) {
	if h.watch == nil {
		return
	}
	// The socket is closed too, since after a timeout the driver would wait for the server to hang up.
	_, _ = h.watch.Close(ctx), h.watch.Conn().Close()
	h.watch = nil
}
