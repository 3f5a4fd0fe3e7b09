# `make demo` installs what is missing, and serves the example game. PORT=3000 and BOTS=4 adjust it.

.PHONY: demo

ARENA_PACKAGES := examples/arena/node_modules/.package-lock.json

# The game links to the client's folder, and npm must not find that half made.
$(ARENA_PACKAGES): | $(CLIENT)

demo:
	@deploy/install-dependencies.sh build node wasm
	@$(MAKE) $(PARALLEL) --silent $(SERVER) $(LOCAL_CLIENT) $(ARENA_PACKAGES)
	@COLLIDED=$(abspath $(SERVER)) exec node examples/arena/demo.js

run-web-tests lint-web: $(ARENA_PACKAGES)
