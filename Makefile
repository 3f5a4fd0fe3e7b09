# `make` builds; `make run` and `make test` first install what is missing.

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Fused multiply-adds would make answers differ from one CPU to the next.
EXACT := -ffp-contract=off -fno-math-errno
INCLUDES := -I. -Icore/include
COMPILE = $(CC) -std=c17 $(WARNINGS) $(EXACT) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$(1)))

CORE_OBJECTS := $(call objects,core)

all: $(BUILD)/libcollide.a

$(BUILD)/core/%.o: core/%.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -c $< -o $@

$(BUILD)/libcollide.a: $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
