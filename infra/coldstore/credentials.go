package coldstore

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
)

// credentialsTimeout bounds a request for credentials, behind which every call to the store waits.
const credentialsTimeout = 10 * time.Second

var errNoCredentials = errors.New("S3 needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or write s3://key:secret@bucket. " +
	"For credentials that are renewed, set AWS_PROFILE, AWS_SHARED_CREDENTIALS_FILE or AWS_WEB_IDENTITY_TOKEN_FILE")

// credentialsFor returns the first source of credentials that the URL or a variable names, and contacts none.
// The library's own chain is not used, since it hides a source's error and goes on as somebody else, or as nobody.
func credentialsFor(user *url.Userinfo) (*credentials.Credentials, error) {
	switch {
	case user != nil:
		secret, _ := user.Password()
		return fixedKey(user.Username(), secret, "")
	case anySet("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
		return fixedKey(os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN"))
	case anySet("AWS_WEB_IDENTITY_TOKEN_FILE"):
		return role(cmp.Or(os.Getenv("AWS_ENDPOINT_URL_STS"), os.Getenv("AWS_ENDPOINT_URL"))), nil
	case anySet("AWS_PROFILE", "AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE"):
		return credentials.NewFileAWSCredentials("", ""), nil
	case anySet("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_CONTAINER_CREDENTIALS_FULL_URI"):
		return role(""), nil
	case anySet("AWS_EC2_METADATA_SERVICE_ENDPOINT"):
		return role(strings.TrimSuffix(os.Getenv("AWS_EC2_METADATA_SERVICE_ENDPOINT"), "/")), nil
	}
	return nil, errNoCredentials
}

func anySet(variables ...string) bool {
	return slices.ContainsFunc(variables, func(name string) bool { return os.Getenv(name) != "" })
}

func fixedKey(key, secret, session string) (*credentials.Credentials, error) {
	if key == "" || secret == "" {
		return nil, errNoCredentials
	}
	return credentials.NewStaticV4(key, secret, session), nil
}

// role returns credentials that the library fetches as the variables say, and renews before they expire.
func role(endpoint string) *credentials.Credentials {
	return credentials.New(&credentials.IAM{Endpoint: endpoint, Client: &http.Client{Timeout: credentialsTimeout}})
}
