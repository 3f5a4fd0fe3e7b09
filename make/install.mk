# make install          installs the server, its man page and libcollide under PREFIX
# make install-library  installs libcollide alone, which needs only a C compiler
# make uninstall        removes all of that
# make dist             packs the last commit as build/collided-VERSION.tar.gz
# make test-install     installs from here, from a clone and from that tarball, and uses each
#
# DESTDIR stages the files in another root. BINDIR, LIBDIR, INCLUDEDIR and MANDIR move one kind.

.PHONY: install install-library install-server uninstall dist test-install

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
LDCONFIG ?= ldconfig

VERSION := $(shell sed -n 's/^.define COL_VERSION "\(.*\)"/\1/p' core/include/collide.h)
SONAME := libcollide.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_NAME := libcollide.so.$(VERSION)
SHARED_LIBRARY := $(BUILD)/$(SHARED_NAME)
MAN_PAGE := $(BUILD)/collided.1
TARBALL := $(BUILD)/collided-$(VERSION).tar.gz

# The loader finds a new library only through its cache, which only root may write.
REFRESH_LOADER = $(if $(DESTDIR),,[ "$$(id -u)" -ne 0 ] || $(LDCONFIG) || true)

# $(call from_prefix,folder) keeps collide.pc right when the whole prefix is moved.
from_prefix = $(subst $(PREFIX)/,$${prefix}/,$(1))

all: $(SHARED_LIBRARY) $(MAN_PAGE)

$(SHARED_LIBRARY): $(BUILD)/collide.o
	@echo "link $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME) $< $(CORE_NEEDS) $(LDLIBS) -o $@

$(MAN_PAGE): deploy/package/flags.awk deploy/package/collided.1.in $(SERVER)
	@$(SERVER) --help >$@.help
	@awk -v version=$(VERSION) -f $< $@.help deploy/package/collided.1.in >$@

install:
	@deploy/install-dependencies.sh build
	@$(MAKE) $(PARALLEL) install-server install-library

install-server: $(SERVER) $(MAN_PAGE)
	install -D -m 755 $(SERVER) "$(DESTDIR)$(BINDIR)/collided"
	install -D -m 644 $(MAN_PAGE) "$(DESTDIR)$(MANDIR)/man1/collided.1"

install-library: $(CORE_LIBRARY) $(SHARED_LIBRARY)
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(call from_prefix,$(LIBDIR))' \
		'includedir=$(call from_prefix,$(INCLUDEDIR))' 'version=$(VERSION)' \
		| cat - deploy/package/collide.pc.in \
		| install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/collide.pc"
	install -D -m 644 core/include/collide.h "$(DESTDIR)$(INCLUDEDIR)/collide.h"
	install -m 644 $^ "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SHARED_NAME) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libcollide.so"
	@$(REFRESH_LOADER)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/collided" "$(DESTDIR)$(MANDIR)/man1/collided.1"
	rm -f "$(DESTDIR)$(INCLUDEDIR)/collide.h" "$(DESTDIR)$(LIBDIR)/pkgconfig/collide.pc"
	rm -f $(foreach name,libcollide.a libcollide.so $(SONAME) $(SHARED_NAME), \
		"$(DESTDIR)$(LIBDIR)/$(name)")
	@$(REFRESH_LOADER)

dist:
	@test -e .git || { echo "make dist packs a commit, so run it in a git clone." >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p $(BUILD)
	@git archive --prefix=collided-$(VERSION)/ --output=$(TARBALL) HEAD
	@echo $(TARBALL)

test-install:
	@deploy/install-dependencies.sh build test install
	@$(MAKE) $(PARALLEL) --silent all
	@BUILD=$(BUILD) PYTHONPATH=tests/http $(PYTHON) tests/run.py $(wildcard tests/install/test_*.py)
