# Tools that need no root are installed under .tools.
export PATH := $(PATH):$(CURDIR)/.tools/conda/bin:$(CURDIR)/.tools/python/bin

.PHONY: test race lint generate schemathesis bench chaos round-robin dist test-tools lint-tools

test: test-tools
	scripts/go-test ./...
	scripts/browser-test

# The packages with goroutines of their own. The gateway's tests run api and store as well.
concurrent = ./assets/... ./battle/worker/... ./bus/... ./dispatch/... ./gateway/... ./sandbox

race:
	scripts/go-test -race $(concurrent)
	scripts/go-test -race ./battle -run 'TestFaults|TestBreaking'

lint: lint-tools
	golangci-lint run
	npm run --silent lint
	npm run --silent typecheck
	ruff check
	ruff format --check
	MYPYPATH=sdk/python mypy --strict sdk/python/gunheat sandbox/pyodide/prepare.py bots/starters/files/bot.py bots/samples/*.py bots/lessons/code/*.py

generate:
	go run ./sdk/gen
	go generate ./...

# Sends each route generated requests, on SQLite and on Postgres. It takes minutes, so CI leaves it out.
schemathesis: .tools/python
	.tools/python/bin/pip install --quiet schemathesis==4.32.5
	go test -tags schemathesis -count=1 -timeout=30m -v -run Schemathesis ./e2e

bench:
	go run ./bench
	go test ./bench/cluster -run '^$$' -bench . -benchtime 1x

# make chaos CHAOS='-seed 7' plays another plan, and CHAOS=-unfenced shows that the run can fail.
chaos:
	go test ./e2e/chaos -run Nobody -v -count 1 -timeout 30m -args -full $(CHAOS)

# It needs the machine to itself. BOTS=12 tries it small.
round-robin:
	scripts/round-robin $(BOTS)

dist:
	go run ./assets/export assets/dist
	CGO_ENABLED=0 go build -tags dist -trimpath -ldflags="-s -w" -o dist/gunheat$(shell go env GOEXE) .

test-tools: node_modules .tools/python
	scripts/install-tools wabt:wat2wasm postgresql:initdb docker-compose:docker-compose caddy:caddy nginx:nginx

lint-tools: node_modules .tools/python
	scripts/install-tools golangci-lint=2.12.2:golangci-lint

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch $@

.tools/python:
	python3 -m venv $@ && $@/bin/pip install --quiet ruff==0.17.8 mypy==2.5.0 || \
		{ rm -rf $@; echo "ruff and mypy are missing: install python3-venv" >&2; }
