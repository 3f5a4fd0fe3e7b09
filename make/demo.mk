# The TypeScript client and the example game, which need Node.js 18.17 or later.
#
# make demo          installs what is missing, and serves the game; PORT=3000 and BOTS=4 adjust it
# make client        packs the client as build/collided-client-VERSION.tgz, for `npm install`
# make bench-local   times a move of collided-client/local beside the same in C
# make lint-openapi  lints the OpenAPI document, as part of `make lint`

.PHONY: demo client bench-local lint-openapi

CLIENT_PACKAGES := api/client/node_modules/.package-lock.json
ARENA_PACKAGES := examples/arena/node_modules/.package-lock.json
CLIENT := api/client/dist/index.js
LOCAL_CLIENT := api/client/dist/local/binary.js

$(CLIENT_PACKAGES) $(ARENA_PACKAGES): %/node_modules/.package-lock.json: %/package-lock.json
	@echo "install the npm packages of $*"
	@cd $* && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

$(CLIENT): $(CLIENT_PACKAGES) api/openapi.json $(wildcard api/client/*.*) \
		$(call files,api/client/src,*.ts)
	@echo "compile api/client"
	@cd api/client && npm run --silent build

# The module holds parts of the C library, whose licences ask for their notices.
$(LOCAL_CLIENT): $(WASM_MODULE) $(CLIENT)
	@cat /dev/null $(wildcard /usr/share/doc/wasi-libc/copyright) >$(@D)/LICENSE-wasi-libc
	@node api/client/embed.mjs $< $@

# The game links to the client's folder, and npm must not find that half made.
$(ARENA_PACKAGES): | $(CLIENT)

client:
	@deploy/install-dependencies.sh node wasm
	@$(MAKE) $(PARALLEL) --silent $(LOCAL_CLIENT)
	@mkdir -p $(BUILD)
	@echo $(BUILD)/$$(npm pack ./api/client --silent --ignore-scripts --pack-destination $(BUILD))

demo:
	@deploy/install-dependencies.sh build node wasm
	@$(MAKE) $(PARALLEL) --silent $(SERVER) $(LOCAL_CLIENT) $(ARENA_PACKAGES)
	@COLLIDED=$(abspath $(SERVER)) exec node examples/arena/demo.js

$(BENCH)/local/native: $(BENCH)/local/native.o $(API_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $^ $(API_NEEDS) $(LDLIBS) -o $@

bench-local:
	@deploy/install-dependencies.sh build node wasm
	@$(MAKE) $(PARALLEL) --silent $(BENCH)/local/native $(LOCAL_CLIENT)
	@node tests/bench/local/moves.mjs $(BENCH)/local/native

run-web-tests lint-web: $(CLIENT) $(ARENA_PACKAGES)
run-web-tests: $(if $(filter-out tests/web/viewer%,$(WEB_TESTS)),$(LOCAL_CLIENT))

lint-openapi: $(NODE_TOOLS)
	@report=$$(REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(NODE_PROGRAMS)/redocly \
		lint --config api/redocly.yaml --format stylish api/openapi.json 2>&1) || \
		{ echo "$$report" >&2; exit 1; }
