# Embeds the viewer in the server: its own files, and those of three.js that they import.
# THREE=folder names a copy of three.js r111, where Debian's libjs-three is not to be had.

THREE ?= /usr/share/javascript/three
THREE_MODULES := build/three.module.js $(addprefix examples/jsm/,controls/OrbitControls.js \
	geometries/ConvexGeometry.js math/ConvexHull.js)
THREE_LICENSE := $(firstword $(wildcard $(THREE)/LICENSE /usr/share/doc/libjs-three/copyright))

VIEWER_PAGE := server/viewer/page
VIEWER_OWN := $(foreach kind,js css svg,$(call files,$(VIEWER_PAGE),*.$(kind)))

# Each is URL_PATH=FILE.
VIEWER_FILES := /=$(VIEWER_PAGE)/index.html \
	$(foreach path,$(VIEWER_OWN),$(path:$(VIEWER_PAGE)/%=/viewer/%)=$(path)) \
	$(foreach path,$(THREE_MODULES),/viewer/three/$(path)=$(THREE)/$(path)) \
	$(addprefix /viewer/three/LICENSE=,$(THREE_LICENSE))
VIEWER_SOURCES := $(foreach pair,$(VIEWER_FILES),$(lastword $(subst =, ,$(pair))))
VIEWER_OBJECT := $(BUILD)/server/viewer/files.o

$(SERVER) $(SERVER_LIBRARY): $(VIEWER_OBJECT)

$(VIEWER_OBJECT): server/viewer/embed.sh server/viewer/files.h $(VIEWER_SOURCES)
	@mkdir -p $(@D)
	@echo "embed $(VIEWER_PAGE)"
	@$< $(VIEWER_FILES) >$(@:.o=.c)
	@$(CC) $(C_DIALECT) $(CPPFLAGS) $(CFLAGS) -c $(@:.o=.c) -o $@

$(THREE)/%.js:
	$(error $@ is missing. Run deploy/install-dependencies.sh build, or set THREE)
