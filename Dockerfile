# Three images: --target gateway, --target nats, and --target worker, which builds every language.

FROM golang:1.26-bookworm AS go
FROM node:22-bookworm-slim AS node

FROM rust:1.96.0-slim-bookworm AS rust
RUN rustup target add wasm32-unknown-unknown && cp -a "$(rustc --print sysroot)" /rust

FROM debian:bookworm-slim AS base
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/*
# A new volume takes the owner of the folder that it covers.
RUN useradd --uid 10001 --user-group --home-dir /cache gunheat && install -d -o gunheat -g gunheat /cache /var/lib/nats

FROM base AS toolchains
RUN apt-get update && apt-get install -y --no-install-recommends \
        clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=go /usr/local/go /usr/local/go
COPY --from=rust /rust /usr/local/share/gunheat/rust
ENV PATH=/usr/local/go/bin:$PATH

FROM toolchains AS build
# Maven and Java prepare the libraries that the binary carries. No image that runs needs either.
RUN apt-get update && apt-get install -y --no-install-recommends make maven default-jre-headless
COPY --from=node /usr/local/bin /usr/local/bin
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
# The NATS server is the release that go.mod pins, and so the one that the tests ran on.
RUN CGO_ENABLED=0 go build -trimpath -o /out/nats-server github.com/nats-io/nats-server/v2
COPY . .
RUN make dist PLATFORMS="linux/$(go env GOARCH)" && cp dist/*/gunheat dist/*/LICENSE dist/*/NOTICES.txt /out/

FROM base AS nats
COPY --from=build /out/nats-server /usr/local/bin/
USER gunheat
CMD ["nats-server", "--config", "/etc/nats/single.conf"]

FROM base AS gateway
COPY --from=build /out/gunheat /usr/local/bin/
COPY --from=build /out/LICENSE /out/NOTICES.txt /usr/local/share/doc/gunheat/
USER gunheat
EXPOSE 8080 8080/udp
CMD ["gunheat", "gateway", "--listen", "0.0.0.0:8080"]

FROM toolchains AS worker
COPY --from=build /out/gunheat /usr/local/bin/
COPY --from=build /out/LICENSE /out/NOTICES.txt /usr/local/share/doc/gunheat/
USER gunheat
# A missing language should fail this build, and not somebody's upload.
# /cache stays empty, since replicas that start together would race to copy its files into their volume.
RUN report="$(HOME="$(mktemp -d)" gunheat doctor --json)" && echo "$report" && ! echo "$report" | grep -q '"ready": false'
CMD ["gunheat", "worker"]
