# The TypeScript client, which needs Node.js 18.17 or later.
#
# make client       packs it as build/collided-client-VERSION.tgz, for `npm install`
# make bench-local  times a move of collided-client/local beside the same in C

.PHONY: client bench-local

CLIENT_PACKAGES := api/client/node_modules/.package-lock.json
CLIENT := api/client/dist/index.js
LOCAL_CLIENT := api/client/dist/local/binary.js

# For the example game too.
%/node_modules/.package-lock.json: %/package-lock.json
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

client:
	@deploy/install-dependencies.sh node wasm
	@$(MAKE) $(PARALLEL) --silent $(LOCAL_CLIENT)
	@mkdir -p $(BUILD)
	@echo $(BUILD)/$$(npm pack ./api/client --silent --ignore-scripts --pack-destination $(BUILD))

$(BENCH)/local/native: $(BENCH)/local/native.o $(API_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $^ $(API_NEEDS) $(LDLIBS) -o $@

bench-local:
	@deploy/install-dependencies.sh build node wasm
	@$(MAKE) $(PARALLEL) --silent $(BENCH)/local/native $(LOCAL_CLIENT)
	@node tests/bench/local/moves.mjs $(BENCH)/local/native

run-web-tests lint-web: $(CLIENT)
run-web-tests: $(if $(filter-out tests/web/viewer%,$(WEB_TESTS)),$(LOCAL_CLIENT))
