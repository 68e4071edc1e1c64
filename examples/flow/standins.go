package flow

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	maxRequestBytes = 1 << 20
	// Later messages are answered and forgotten.
	maxReceipts = 1000
)

// The systems that take messages by HTTP.
const (
	MES    = "MES"
	Orders = "orders"
	SAP    = "SAP"
)

// Receipt is one thing that a system has accepted.
type Receipt struct {
	System string
	About  string // a material, an order, or an IDoc's number without its leading zeros
	Says   string // the material's text, the order's size, or the IDoc's status
}

// StandIns imitates the example's receivers on a loopback port, and in a folder.
type StandIns struct {
	// MESDown makes the MES and its token endpoint answer 503.
	MESDown atomic.Bool

	server             *http.Server
	stopped            chan struct{}
	url, warehouse     string
	secret, token, key string
	signatures         *standardwebhooks.Webhook

	mu       sync.Mutex
	receipts []Receipt
	mesFile  string
	mes      map[string]string // what it holds of each material
}

// StartStandIns starts them with new secrets. Warehouse is the full path of a folder that exists.
func StartStandIns(warehouse string) (_ *StandIns, err error) {
	s := &StandIns{warehouse: warehouse, secret: rand.Text(), token: rand.Text(), stopped: make(chan struct{})}
	s.key = "whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text()))
	if s.signatures, err = standardwebhooks.NewWebhook(s.key); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /mes/token", s.unlessDown(s.issueToken))
	mux.HandleFunc("PUT /mes/materials/{number}", s.unlessDown(s.putMaterial))
	mux.HandleFunc("POST /orders", s.postOrder)
	mux.HandleFunc("POST /sap/bc/idoc_xml", s.postStatuses)
	s.url = "http://" + listener.Addr().String()
	s.server = &http.Server{Handler: http.MaxBytesHandler(mux, maxRequestBytes), ReadTimeout: time.Minute}
	go func() {
		defer close(s.stopped)
		_ = s.server.Serve(listener) // it ends with Close
	}()
	return s, nil
}

// Close stops them.
func (s *StandIns) Close() error {
	err := s.server.Close()
	<-s.stopped
	return err
}

// Env returns the variables that the configuration reads, as NAME=value.
func (s *StandIns) Env() []string {
	warehouse := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(s.warehouse))}
	return []string{
		"MES_URL=" + s.url + "/mes", "MES_SECRET=" + s.secret, "WEBHOOK_SECRET=" + s.key,
		"WAREHOUSE_URL=" + warehouse.String(), "ORDERS_URL=" + s.url + "/orders", "SAP_URL=" + s.url,
	}
}

// Receipts returns what all systems have accepted, in the order in which it came.
func (s *StandIns) Receipts() []Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.receipts)
}

// Received returns what a system has been told about each thing, in the order in which it came.
func (s *StandIns) Received(system string) map[string][]string {
	told := map[string][]string{}
	for _, r := range s.Receipts() {
		if r.System == system {
			told[r.About] = append(told[r.About], r.Says)
		}
	}
	return told
}

func (s *StandIns) record(r Receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.receipts) < maxReceipts {
		s.receipts = append(s.receipts, r)
	}
	if _, known := s.mes[r.About]; r.System == MES && s.mesFile != "" && (known || len(s.mes) < maxReceipts) {
		s.mes[r.About] = r.Says
		var text []byte
		for _, material := range slices.Sorted(maps.Keys(s.mes)) {
			text = fmt.Appendf(text, "%s: %s\n", material, s.mes[material])
		}
		_ = os.WriteFile(s.mesFile, text, 0o600) // it is only for looking at
	}
}

// ShowMES keeps a file up to date with the latest values that the MES gets from now on, a line for each material.
func (s *StandIns) ShowMES(file string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mesFile, s.mes = file, map[string]string{}
}

func (s *StandIns) unlessDown(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.MESDown.Load() {
			http.Error(w, "down for maintenance", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		serve(w, r)
	}
}

func (s *StandIns) issueToken(w http.ResponseWriter, r *http.Request) {
	client, secret, _ := r.BasicAuth()
	if client != "jobledger" || secret != s.secret || r.PostFormValue("scope") != "write" {
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprint(w, `{"error": "invalid_client"}`)
		return
	}
	fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, s.token)
}

func (s *StandIns) putMaterial(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Header.Get("Authorization") != "Bearer "+s.token || s.signatures.Verify(body, r.Header) != nil {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	var material struct{ Number, Text, Unit string }
	if json.Unmarshal(body, &material) != nil || material.Number != r.PathValue("number") || material.Text == "" {
		// Like many real systems, it says so with 200.
		fmt.Fprint(w, `{"status": "error", "reason": "a material needs its number and a text"}`)
		return
	}
	s.record(Receipt{MES, material.Number, material.Text + " (" + material.Unit + ")"})
	fmt.Fprint(w, `{"status": "ok"}`)
}

func (s *StandIns) postOrder(w http.ResponseWriter, r *http.Request) {
	var order struct {
		Order string
		Items int
	}
	if err := json.NewDecoder(r.Body).Decode(&order); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.record(Receipt{Orders, order.Order, fmt.Sprint(order.Items, " items")})
	w.WriteHeader(http.StatusNoContent)
}

func (s *StandIns) postStatuses(w http.ResponseWriter, r *http.Request) {
	var audit struct {
		XMLName xml.Name `xml:"ALEAUD01"`
		States  []struct {
			Number string `xml:"DOCNUM"`
			Status string `xml:"STATUS"`
		} `xml:"IDOC>E1ADHDR>E1STATE"`
	}
	if err := xml.NewDecoder(r.Body).Decode(&audit); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, state := range audit.States {
		s.record(Receipt{SAP, strings.TrimLeft(state.Number, "0"), state.Status})
	}
	fmt.Fprint(w, "<html><head><title>IDoc-XML-inbound ok</title></head></html>")
}
