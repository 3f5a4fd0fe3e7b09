# The side-on example game, whose server is in Go. No other goal but `make lint` and `make format`
# needs Go.
#
# make platformer       installs what is missing, and serves the game; PORT=3000 adjusts it
# make test-platformer  has its scripted players and cheats judged, in simulated time
# make lint-go          runs gofmt and go vet, as part of `make lint`

.PHONY: platformer test-platformer run-platformer-tests lint-go format-go

PLATFORMER := examples/platformer
# With no stamp from git, Go also builds in a checkout that another user owns.
GO := cd $(PLATFORMER) && CGO_ENABLED=0 GOFLAGS=-buildvcs=false COLLIDED=$(abspath $(SERVER)) go

platformer:
	@deploy/install-dependencies.sh build go
	@$(MAKE) $(PARALLEL) --silent $(SERVER)
	@$(GO) build -o $(abspath $(BUILD))/platformer
	@COLLIDED=$(abspath $(SERVER)) exec $(BUILD)/platformer -listen 127.0.0.1:$(or $(PORT),3000)

# The players are the page's own JavaScript, so the test needs Node.js as well.
test-platformer:
	@deploy/install-dependencies.sh build go node
	@$(MAKE) $(PARALLEL) run-platformer-tests

run-platformer-tests: $(SERVER)
	@$(GO) test -count=1

lint-go:
	@changes=$$(gofmt -d $(PLATFORMER)) && [ -z "$$changes" ] || { echo "$$changes" >&2; exit 1; }
	@$(GO) vet

format: format-go
format-go:
	@deploy/install-dependencies.sh go
	@gofmt -w $(PLATFORMER)
