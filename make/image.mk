# make test-image   builds the Dockerfile and queries the running container
# make test-deploy  checks the files in deploy/ with the tools that read them
#
# test-image uses Docker if an engine answers. Otherwise it uses buildah, as root, on a Debian
# that debootstrap makes once and keeps as BASE_ARCHIVE.

.PHONY: test-image test-image-docker test-image-buildah test-deploy

BASE_ARCHIVE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/collided/bookworm.tar
RUN_SUITE := PYTHONPATH=tests/http:tests/install \
	$(PYTHON) -m unittest discover --verbose --start-directory

test-image:
	@deploy/install-dependencies.sh test
	@$(MAKE) test-image-$$(docker info >/dev/null 2>&1 && echo docker || echo buildah)

test-image-docker:
	@ENGINE=docker $(RUN_SUITE) tests/image

test-image-buildah:
	@[ "$$(id -u)" -eq 0 ] || { echo "No Docker engine answers; buildah needs root." >&2; exit 1; }
	@deploy/install-dependencies.sh image
	@test -f "$(BASE_ARCHIVE)" || tests/image/make-base.sh "$(BASE_ARCHIVE)"
	@ENGINE=buildah BASE_ARCHIVE="$(BASE_ARCHIVE)" $(RUN_SUITE) tests/image

# Debian's kubectl clashes with Kubernetes' own package, so it is installed only if there is none.
test-deploy:
	@deploy/install-dependencies.sh build test deploy \
		$$(command -v kubectl >/dev/null || echo kubectl)
	@$(MAKE) $(PARALLEL) --silent $(SERVER)
	@COLLIDED=$(abspath $(SERVER)) $(RUN_SUITE) tests/deploy
