# Untested: this image has not been built yet.
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# What 'jobledger version' prints: --build-arg VERSION=v1.2.0
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X github.com/jobledger/jobledger/cmd/cli.stampedVersion=${VERSION}" \
    -o /out/jobledger ./cmd/jobledger && mkdir /out/data

# It holds no PostgreSQL, so give it JOBLEDGER_DATABASE. Nor has it a shell: for
# exec jobs, copy the binary into an image that has their programs.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/jobledger /usr/local/bin/jobledger
COPY --from=build --chown=nonroot:nonroot /out/data /data
ENV JOBLEDGER_DATA=/data JOBLEDGER_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/jobledger"]
CMD ["serve"]
