package folder

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/jobledger/jobledger/internal/redact"
)

// keyFamilies are asked for in turn: a server has a key of each, and the one on record may be any.
var keyFamilies = [][]string{
	{ssh.KeyAlgoED25519},
	{ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521},
	{ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256},
}

// algorithms adds the sound key exchanges that the library's defaults leave out. Some servers offer no other.
func algorithms() ssh.Config {
	var config ssh.Config
	config.SetDefaults()
	config.KeyExchanges = slices.Concat(config.KeyExchanges, []string{ssh.KeyExchangeDH16SHA512, ssh.KeyExchangeDHGEXSHA256})
	return config
}

func checkSSH(u *url.URL, access Access) error {
	switch {
	case u.User.Username() == "":
		return errors.New("the URL names no user, as sftp://user@host/inbox does")
	case access.Password == "" && access.PrivateKey == "":
		return errors.New("sftp needs a password or a private_key")
	case (access.HostKey == "") == (access.KnownHosts == ""):
		return errors.New("sftp needs either host_key or known_hosts, to know the server by. `ssh-keyscan HOST` prints its keys")
	case access.HostKey != "":
		_, err := fingerprint(access.HostKey)
		return err
	}
	return nil
}

// fingerprint reads a key as ssh-keyscan, ssh-keygen -l or a .pub file shows it.
func fingerprint(text string) (string, error) {
	const length = len("SHA256:") + 43
	for word := range strings.FieldsSeq(text) {
		if word = strings.TrimRight(word, "=."); strings.HasPrefix(word, "SHA256:") && len(word) == length {
			return word, nil
		}
	}
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil {
		return "", errors.New("host_key is neither a public key, such as ssh-ed25519 AAAA…, nor a fingerprint, such as SHA256:…")
	}
	return ssh.FingerprintSHA256(key), nil
}

func hostKeyCheck(access Access) (ssh.HostKeyCallback, error) {
	if access.KnownHosts != "" {
		return knownhosts.New(access.KnownHosts)
	}
	want, err := fingerprint(access.HostKey)
	return func(_ string, _ net.Addr, key ssh.PublicKey) error {
		if ssh.FingerprintSHA256(key) != want {
			return errors.New("it differs from host_key")
		}
		return nil
	}, err
}

func authentication(access Access) ([]ssh.AuthMethod, error) {
	var methods []ssh.AuthMethod
	if access.PrivateKey != "" {
		pem, err := os.ReadFile(access.PrivateKey)
		if err != nil {
			return nil, err
		}
		signer, err := ssh.ParsePrivateKey(pem)
		if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked && access.Password != "" {
			signer, err = ssh.ParsePrivateKeyWithPassphrase(pem, []byte(access.Password))
			access.Password = "" // it is the key's, and none of the server's business
		}
		if err != nil {
			return nil, fmt.Errorf("read the private key %s: %w", access.PrivateKey, err)
		}
		methods = append(methods, ssh.PublicKeys(signer))
	}
	if access.Password != "" {
		methods = append(methods, ssh.Password(access.Password), ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
			return slices.Repeat([]string{access.Password}, len(questions)), nil
		}))
	}
	return methods, nil
}

// dialSSH shows no credentials to a server whose key is not on record.
func dialSSH(l *line, u *url.URL, access Access) (*ssh.Client, error) {
	check, err := hostKeyCheck(access)
	if err != nil {
		return nil, err
	}
	methods, err := authentication(access)
	if err != nil {
		return nil, err
	}
	var unknown, mismatch error
	for _, family := range keyFamilies {
		conn, err := l.dial(address(u, "22"))
		if err != nil {
			return nil, err
		}
		refusedKey := false
		session, channels, requests, err := ssh.NewClientConn(conn, address(u, "22"), &ssh.ClientConfig{
			Config: algorithms(), User: u.User.Username(), Auth: methods, HostKeyAlgorithms: family,
			HostKeyCallback: func(host string, remote net.Addr, key ssh.PublicKey) error {
				err := check(host, remote, key)
				refusedKey = err != nil
				if refusedKey && unknown == nil {
					unknown = redact.Prefix("the server's host key is "+ssh.FingerprintSHA256(key)+", which is not the one on record", err)
				}
				return err
			},
		})
		if err == nil {
			return ssh.NewClient(session, channels, requests), nil
		}
		// Another family helps only if the host key was the obstacle.
		failed, negotiating := errors.AsType[*ssh.AlgorithmNegotiationError](err)
		switch {
		case negotiating && failed.What == "host key":
			mismatch = noneInCommon(failed, slices.Concat(keyFamilies...))
		case negotiating:
			return nil, noneInCommon(failed, failed.SupportedAlgorithms)
		case !refusedKey:
			return nil, err
		}
	}
	return nil, cmp.Or(unknown, mismatch)
}

func noneInCommon(failed *ssh.AlgorithmNegotiationError, ours []string) error {
	return redact.Own(fmt.Errorf("there is no %s in common with the server, which offers %.300s. Have it allow one of %s",
		failed.What, strings.Join(failed.RequestedAlgorithms, ", "), strings.Join(ours, ", ")))
}
