# Compiles the three layers. Sources are found by directory, so a new file needs no entry here.

ifeq ($(SANITIZE),)
BUILD ?= build
OPTIMIZE := -O2 -g
else ifeq ($(SANITIZE),address)
BUILD ?= build/address
OPTIMIZE := -O1 -g1 -fno-omit-frame-pointer
SANITIZER := -fsanitize=address,undefined -fno-sanitize-recover=all
else ifeq ($(SANITIZE),thread)
BUILD ?= build/thread
OPTIMIZE := -O1 -g1
# This build also keeps to the portable code, so that tests cover it on a CPU with AVX2.
SANITIZER := -fsanitize=thread -DCOL_PORTABLE
else
$(error SANITIZE must be address or thread, not '$(SANITIZE)')
endif

OBJCOPY ?= objcopy
CFLAGS ?= $(OPTIMIZE)
CXXFLAGS ?= $(OPTIMIZE)

WARNINGS := -Wall -Wextra -Werror -Wshadow
# Fused multiply-adds would make answers differ from one CPU to the next.
EXACT := -ffp-contract=off -fno-math-errno
INCLUDES := -I. -Icore/include -isystem /usr/include/postgresql
C_DIALECT := -std=c17 -D_GNU_SOURCE $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes $(INCLUDES)
CXX_DIALECT := -std=c++17 -fno-exceptions $(WARNINGS) $(INCLUDES)
LINK = $(CC) $(SANITIZER) $(CFLAGS) $(LDFLAGS)

CORE_NEEDS := -lm
IMPORT_NEEDS := -ldraco -lmeshoptimizer -lzip -lunistring -lpng -lexpat -lzstd
API_NEEDS := $(IMPORT_NEEDS) -ljansson -lmpack -lnettle -llz4 -lz -lstdc++ -pthread $(CORE_NEEDS)
SERVER_NEEDS := -lmicrohttpd -lgnutls -luv -lsqlite3 -lpq -lssl $(API_NEEDS)

# $(call files,folders,pattern) and $(call objects,sources)
files = $(sort $(shell find $(1) \( -name node_modules -o -name dist \) -prune \
	-o -name '$(2)' -print 2>/dev/null))
objects = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))

CORE_OBJECTS := $(call objects,$(call files,core,*.c))
# api/local is only for the WebAssembly module: see make/local.mk.
API_SOURCES := $(filter-out api/local/%,$(call files,api,*.c) $(call files,api,*.cpp))
API_OBJECTS := $(call objects,$(API_SOURCES))
SERVER_OBJECTS := $(call objects,$(call files,server,*.c))

CORE_LIBRARY := $(BUILD)/libcollide.a
API_LIBRARY := $(BUILD)/libapi.a
SERVER := $(BUILD)/collided

# GCC optimises the core as a whole, as its queries are chains of small functions in many files.
# It overrates the cost of inlining three-double vectors, and packing them in pairs only stalls.
ifeq ($(SANITIZE)$(shell $(CC) -dM -E - </dev/null | grep __clang__),)
CORE_TUNING := -flto -fno-semantic-interposition -fno-tree-slp-vectorize --param early-inlining-insns=80
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine)),)
# For the same reason, structs are copied a double at a time: a wider load waits for both stores.
NARROW_COPIES := -mtune-ctrl=^sse_unaligned_load_optimal,^sse_unaligned_store_optimal
CORE_TUNING += $(NARROW_COPIES)
# Readers pass their small structs by value, and meet the same stalls.
$(API_OBJECTS): LAYER_FLAGS = -fno-tree-slp-vectorize $(NARROW_COPIES)
# Larger ones go to memcpy and memset, as the inline string instructions are slow to start.
CORE_TUNING += -mstringop-strategy=libcall
endif
$(BUILD)/core/pair/%.o $(BUILD)/core/ray/%.o $(BUILD)/core/shape/%.o: CORE_TUNING += -O3
$(BUILD)/core/referee/%.o: CORE_TUNING += -O3
$(BUILD)/core/tree/%.o: CORE_TUNING += -ftree-slp-vectorize
JOIN = $(CC) $(CFLAGS) $(EXACT) -fPIC -flto=auto -flinker-output=nolto-rel -r
else
JOIN = $(LD) -r
endif

$(CORE_OBJECTS): LAYER_FLAGS = -fPIC -fvisibility=hidden $(CORE_TUNING)

# The compiler's dependency files leave out what the assembler embeds with .incbin.
$(API_OBJECTS): $(wildcard api/openapi.json)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(C_DIALECT) $(EXACT) $(SANITIZER) $(CPPFLAGS) $(CFLAGS) $(LAYER_FLAGS) \
		-MMD -MP -c $< -o $@

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CXX) $(CXX_DIALECT) $(EXACT) $(SANITIZER) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# Hidden symbols still clash between the members of an archive and the program that links it.
# Joined into one object first, they can be made local, which leaves only those of collide.h.
$(BUILD)/core.o: $(CORE_OBJECTS)
	@echo "join $@"
	@$(JOIN) $^ -o $@

$(BUILD)/collide.o: $(BUILD)/core.o
	@$(OBJCOPY) --localize-hidden $< $@

$(CORE_LIBRARY): $(BUILD)/collide.o
$(API_LIBRARY): $(API_OBJECTS)

# Made afresh, so that objects of the same name from different folders are all kept.
$(BUILD)/%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

# Every allocation of the server's goes through server/sharing/allocator.c.
METERED := malloc calloc realloc aligned_alloc posix_memalign strdup free

$(SERVER): $(SERVER_OBJECTS) $(API_LIBRARY) $(CORE_LIBRARY)
	@echo "link $@"
	@$(LINK) $(METERED:%=-Wl,--wrap=%) $^ $(SERVER_NEEDS) $(LDLIBS) -o $@

-include $(call files,$(addprefix $(BUILD)/,core api server tests),*.d)
