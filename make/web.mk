# Tests and checks the JavaScript. These goals need Node.js 20 or later; the server does not.
#
# make test-web      runs each tests/web/*.test.mjs against the real server, most in Chromium.
#                    ONLY='word word' keeps the files whose path holds one of the words
# make lint-web      runs prettier, eslint and tsc, as part of `make lint`
# make lint-openapi  lints the OpenAPI document, likewise
# make format-web    mends the style, as part of `make format`

.PHONY: test-web run-web-tests lint-web lint-openapi format-web

NODE_TOOLS := node_modules/.package-lock.json
NODE_PROGRAMS := node_modules/.bin

WEB_SOURCES = $(foreach kind,js mjs ts css html,$(call files,$(CODE_FOLDERS),*.$(kind))) \
	eslint.config.js
WEB_PROJECTS = tsconfig.json $(call files,$(CODE_FOLDERS),tsconfig.json)
WEB_TESTS = $(strip $(call chosen,$(wildcard tests/web/*.test.mjs)))

$(NODE_TOOLS): package-lock.json
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || \
		{ echo "This needs Node.js 20 or later, with npm: see https://nodejs.org" >&2; exit 1; }
	@echo "install the npm tools"
	@npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

test-web:
	@deploy/install-dependencies.sh build browser wasm
	@$(MAKE) $(PARALLEL) run-web-tests

# Two files at a time, since a browser waits much of the time. Each has servers of its own.
run-web-tests: $(SERVER) $(NODE_TOOLS)
	$(if $(WEB_TESTS),,$(error ONLY must name some of: $(wildcard tests/web/*.test.mjs)))
	@COLLIDED=$(abspath $(SERVER)) node --test --test-concurrency=2 --test-reporter=spec $(WEB_TESTS)

lint-web: $(NODE_TOOLS)
	@$(NODE_PROGRAMS)/prettier --check --log-level=warn $(WEB_SOURCES)
	@$(NODE_PROGRAMS)/eslint --max-warnings=0 $(filter %js %.ts,$(WEB_SOURCES))
	@for project in $(WEB_PROJECTS); do $(NODE_PROGRAMS)/tsc --noEmit -p $$project || exit; done

lint-openapi: $(NODE_TOOLS)
	@report=$$(REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(NODE_PROGRAMS)/redocly \
		lint --config api/redocly.yaml --format stylish api/openapi.json 2>&1) || \
		{ echo "$$report" >&2; exit 1; }

format: format-web
format-web: $(NODE_TOOLS)
	@$(NODE_PROGRAMS)/prettier --write --log-level=warn $(WEB_SOURCES)
