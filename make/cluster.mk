# `make test-cluster` tests the shared store with real PostgreSQL, HAProxy and nodes on loopback.
# SANITIZE and ONLY work as they do for `make test`.

.PHONY: test-cluster

test-cluster:
	@deploy/install-dependencies.sh build test cluster
	@$(MAKE) $(PARALLEL) --silent $(SERVER)
	@COLLIDED=$(abspath $(SERVER)) PYTHONPATH=tests/http SUITES_PER_CORE=3 \
		$(PYTHON) tests/run.py $(call chosen,$(call files,tests/cluster,test_*.py))
