# make          builds build/collided, its man page and libcollide
# make run      installs what is missing, builds and serves; ARGS='--listen ...' adds flags
# make demo     the same, with a game to play in the browser (see make/demo.mk)
# make test     installs what is missing, builds and runs the tests (see make/test.mk)
# make lint     checks the style and runs the static analysers; `make format` mends the style
# make install  installs the server and the library under PREFIX (see make/install.mk)
#
# BUILD=folder chooses where to build. SANITIZE=address or SANITIZE=thread builds with that
# sanitizer, in a folder of its own.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all run clean

all:

include make/build.mk
include make/test.mk
include make/viewer.mk
include make/lint.mk
include make/fuzz.mk
include make/bench.mk
include make/web.mk
include make/install.mk
include make/image.mk
include make/cluster.mk
include make/local.mk
include make/client.mk
include make/demo.mk
include make/platformer.mk

# Goals that install first go on in a second make, which uses every core unless -j was given.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

all: $(SERVER) $(CORE_LIBRARY)

run:
	@deploy/install-dependencies.sh build
	@$(MAKE) $(PARALLEL) --silent all
	@exec $(SERVER) $(ARGS)

clean:
	rm -rf $(BUILD)
