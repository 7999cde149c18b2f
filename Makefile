# Tools that need no root are installed under .tools.
export PATH := $(PATH):$(CURDIR)/.tools/conda/bin:$(CURDIR)/.tools/python/bin
# The linter's cache is keyed by content but holds absolute paths, so a shared one reports on other checkouts' files.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

.PHONY: test test-all test-extra race fuzz lint format generate wheels dist pin test-binary test-tools extra-tools lint-tools
.PHONY: schemathesis bench bench-cluster bench-drive bench-loss bench-python bench-scale soak chaos noisy round-robin

# What test leaves to test-all: the benchmarks' smoke tests, releases, deployment, chaos and noise, which are whole
# packages, and the tests that compile for another processor and run under qemu.
extra_packages = ./test/bench/... ./release/... ./deploy/... ./test/e2e/chaos ./test/e2e/noisy
emulated_packages = ./battle/referee ./sandbox
emulated_tests = ^(TestBattlesAreTheSameOnEveryProcessor|TestArm64GivesTheSameDepthNaNsAndFuel)$$
product_packages = $(filter-out $(shell go list $(extra_packages)),$(shell go list ./...))

# Tests share one binary, and with it the Java compiler that it prepares and the bots that it builds.
test test-extra race: export GUNHEAT_BINARY ?= $(CURDIR)/.tools/test/gunheat

# The binary is replaced only if it differs, since its caches go by its modification time.
test-binary:
	go build -ldflags='-s -w' -o .tools/gunheat.new .
	cmp -s .tools/gunheat.new .tools/test/gunheat || { mkdir -p .tools/test && mv .tools/gunheat.new .tools/test/gunheat; }

# The product's tests.
test: test-tools test-binary
	@scripts/go-test -skip '$(emulated_tests)' $(product_packages)
	.tools/python/bin/pytest --quiet sdk/python
	scripts/browser-test

test-all: test test-extra

test-extra: test-tools extra-tools test-binary
	scripts/go-test $(extra_packages)
	scripts/go-test -run '$(emulated_tests)' $(emulated_packages)

# The packages with goroutines of their own. The gateway's tests run api and store as well.
concurrent = ./assets/... ./worker/... ./bus/... ./dispatch/... ./gateway/... ./sandbox ./test/e2e/rooms

# The other packages are too slow to race whole, so these pick their tests that do several things at once.
racing_battle = TestFaults|TestBreaking
racing_store = Races|Racing|Together|TakeTurns|WhileItIs|Deadlocks|NumberedOnce|EachOther
racing_api = OnTwoGateways|AtOnce|LargeBodiesWait
racing_cli = NeitherCores|CtrlC|Progress|TournamentTakesAFolder

race: test-binary
	scripts/go-test -race $(concurrent)
	scripts/go-test -race -run '$(racing_battle)|$(racing_store)|$(racing_api)|$(racing_cli)' ./battle ./store ./api ./cli/...

# Gives each fuzz target this long. make fuzz FUZZTIME=10m digs deeper, and FUZZ=./room/... chooses packages.
FUZZTIME = 30s
FUZZ = ./...

fuzz:
	scripts/fuzz $(FUZZTIME) $(FUZZ)

format: lint-tools
	golangci-lint fmt
	npx --no biome format --write
	ruff format

lint: lint-tools
	golangci-lint run
	npm run --silent lint
	npm run --silent typecheck
	go test -tags lint -run Lint ./sandbox/java
	ruff check
	ruff format --check
	MYPYPATH=sdk/python mypy --strict sdk/python/gunheat sdk/python/examples sdk/python/hatch_build.py test/bench/*.py sandbox/pyodide/prepare.py sdk/starters/files/bot.py bots/samples/*.py bots/lessons/code/*.py

generate:
	go run ./sdk/gen
	go generate ./...

# Sends each route generated requests, on SQLite and on Postgres. It takes minutes, so CI leaves it out.
schemathesis: .tools/python
	.tools/python/bin/pip install --quiet schemathesis==4.32.5
	go test -tags schemathesis -count=1 -timeout=30m -v -run Schemathesis ./test/e2e

# make bench ROBOTS=DIR adds real robots, and BENCH='-only ticks' chooses parts.
bench:
	go run ./test/bench $(if $(ROBOTS),-robots "$(ROBOTS)") $(BENCH)

bench-cluster:
	go test ./test/bench/cluster -run '^$$' -bench . -benchtime 1x

bench-python: .tools/python
	go build -o gunheat .
	GUNHEAT_BINARY=$(CURDIR)/gunheat PYTHONPATH=sdk/python .tools/python/bin/python test/bench/environments.py $(BENCH)

# make chaos CHAOS='-seed 7' plays another plan, and CHAOS=-unfenced shows that the run can fail.
chaos:
	go test ./test/e2e/chaos -run Nobody -v -count 1 -timeout 30m -args -full $(CHAOS)

# make noisy NOISY='-seed 7 -noise loops' makes only some noises, and NOISY='-program FILE' tries another binary.
noisy:
	go test ./test/e2e/noisy -run '^$$' -bench Noise -benchtime 1x -v -timeout 30m -args $(NOISY)

# make soak SOAK=3m tries it short.
soak:
	go test ./test/bench/serving -run Soak -v -count 1 -timeout 0 -args -soak $(or $(SOAK),30m)

bench-scale:
	go test ./test/bench/serving -run '^$$' -bench Scale -benchtime 1x -timeout 30m

# It needs the machine to itself. BOTS=12 tries it small.
round-robin:
	scripts/round-robin $(BOTS)

PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Each platform compiles every library afresh. make dist PLATFORMS=linux/amd64 packs just one.
dist:
	CGO_ENABLED=0 GOFLAGS="$$(go env GOFLAGS) -trimpath" go run ./release/pack $(PLATFORMS)

# One wheel for each folder that make dist left.
wheels: dist .tools/python
	cd sdk/python && for folder in $(CURDIR)/dist/gunheat_*/; do \
		GUNHEAT_UNPACKED=$$folder $(CURDIR)/.tools/python/bin/hatchling build --target wheel --directory $(CURDIR)/dist || exit; done

# Adds this release's data to the sets that every later release must open.
pin:
	go test -tags pin -count=1 -run PinThisRelease ./release/pins

test-tools: node_modules .tools/python
	scripts/install-tools wabt:wat2wasm postgresql:initdb

extra-tools:
	scripts/install-tools docker-compose:docker-compose caddy:caddy nginx:nginx

lint-tools: node_modules .tools/python
	scripts/install-tools golangci-lint=2.12.2:golangci-lint

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch $@

.tools/python: sdk/python/requirements-dev.txt
	python3 -m venv $@ && $@/bin/pip install --quiet --no-compile --requirement $< && touch $@ || \
		{ rm -rf $@; echo "ruff, mypy and pytest are missing: install python3-venv" >&2; }

# Two browsers drive through a slow proxy. DRIVE_SECONDS=600 makes the rollback room last ten minutes.
bench-drive: node_modules
	DRIVE_SECONDS=$(DRIVE_SECONDS) npx --no playwright test -c web/tests --project=drive
	$(MAKE) bench-loss

# Two browsers drive over a link that loses packets, one by datagrams and one over its socket. It needs Linux and ip.
# LINK='-loss 0.1 -round-trip 150ms' tries another link. The namespaces have no way out, so run the server once first.
bench-loss: node_modules
	go build -o node_modules/.cache/ . ./test/bench/lossy
	data=$$(mktemp -d) && trap 'rm -rf $$data' EXIT && export GUNHEAT_BINARY=node_modules/.cache/gunheat && \
	DRIVE_SECONDS=$(DRIVE_SECONDS) unshare --map-root-user node_modules/.cache/lossy $(LINK) \
		"$$GUNHEAT_BINARY serve --no-ladders --log-level warn --data $$data --listen \$$LOSSY_SERVER:8080" \
		'npx --no playwright test -c web/tests --project=loss'
