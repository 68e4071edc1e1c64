package coldstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// partBytes is what an upload holds in memory. S3 takes 10,000 parts, so a file may have 156 GiB.
	partBytes = 16 << 20
	tries     = 4
)

type bucket struct {
	client       minio.Core
	name, prefix string
}

func openBucket(u *url.URL) (ledger.ColdStore, error) {
	if err := s3utils.CheckValidBucketName(u.Host); err != nil {
		return nil, fmt.Errorf("the storage's URL must be like s3://bucket/prefix?endpoint=https://host: %w", err)
	}
	settings, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errors.New("the settings in the storage's URL cannot be read. Write special characters as %XX")
	}
	for key := range settings {
		if key != "endpoint" && key != "region" {
			return nil, fmt.Errorf("the storage's URL has the setting %.40q; the settings are endpoint and region", key)
		}
	}
	endpoint, err := url.Parse(cmp.Or(settings.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil || endpoint.Host == "" || (endpoint.Scheme != "http" && endpoint.Scheme != "https") || strings.Trim(endpoint.Path, "/") != "" {
		return nil, errors.New("the storage's endpoint must be like https://host:9000")
	}
	creds, err := credentialsFor(u.User)
	if err != nil {
		return nil, err
	}
	client, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds: creds, Secure: endpoint.Scheme == "https", MaxRetries: tries,
		Region: cmp.Or(settings.Get("region"), os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
	})
	if err != nil {
		return nil, fmt.Errorf("the storage's endpoint cannot be used: %w", err)
	}
	return bucket{*client, u.Host, strings.Trim(u.Path, "/")}, nil
}

func (b bucket) String() string { return "s3://" + path.Join(b.name, b.prefix) }

func (b bucket) Put(ctx context.Context, name string, data io.Reader, size int64) error {
	if err := checkName(name); err != nil {
		return err
	}
	// Buckets with Object Lock ask for the MD5, which also guards the bytes in place of a signature over them.
	_, err := b.client.Client.PutObject(ctx, b.name, path.Join(b.prefix, name), data, size,
		minio.PutObjectOptions{PartSize: partBytes, SendContentMd5: true, DisableContentSha256: true})
	if err != nil {
		return fmt.Errorf("write %s to %s: %w", name, b, err)
	}
	return nil
}

func (b bucket) Open(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	var opts minio.GetObjectOptions
	switch {
	case length == 0:
		return io.NopCloser(strings.NewReader("")), nil
	case length > 0:
		opts.Set("Range", fmt.Sprintf("bytes=%d-%d", offset, offset+length-1))
	case offset > 0:
		opts.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	body, _, _, err := b.client.GetObject(ctx, b.name, path.Join(b.prefix, name), opts)
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = ledger.ErrNoFile
	}
	if err != nil {
		return nil, fmt.Errorf("read %s from %s: %w", name, b, err)
	}
	return body, nil
}

func (b bucket) List(ctx context.Context, folder string) (names []string, err error) {
	prefix := path.Join(b.prefix, folder)
	if prefix != "" {
		prefix += "/"
	}
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: prefix}) {
		if object.Err != nil {
			return nil, fmt.Errorf("list %s: %w", b, object.Err)
		}
		if !strings.HasSuffix(object.Key, "/") {
			names = append(names, path.Join(folder, strings.TrimPrefix(object.Key, prefix)))
		}
	}
	slices.Sort(names)
	return names, ctx.Err()
}
