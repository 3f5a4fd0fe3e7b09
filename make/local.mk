# Compiles collided-client/local's WebAssembly module. docs/architecture.md says what is in it.

WASM_CC ?= clang
WASM_BUILD := $(BUILD)/wasm
WASM_MODULE := $(WASM_BUILD)/local.wasm

# Those that need no library but libc, no thread and no clock. The linker drops what is not used.
WASM_SOURCES := $(call files,core api/local,*.c) \
	$(filter-out $(addprefix api/schema/,mesh_geometry.c name_slot.c write_nodes.c), \
		$(wildcard api/schema/*.c)) \
	$(addprefix api/wire/,budget.c buffer.c convert.c json_output.c msgpack_output.c node.c \
		pointer.c problem.c text.c writer.c) \
	$(addprefix api/routes/,filter.c handlers/trajectory.c handlers/world_queries.c)
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(WASM_BUILD)/%.o)

WASM_TARGET := --target=wasm32-wasi -msimd128 -mnontrapping-fptoint -msign-ext
# A move is a chain of small functions in many files. The cache keeps the next link short.
WASM_OPTIMIZE := -O2 -flto=thin
# What only reads a request's shapes or builds a world is made small instead.
WASM_COLD := $(filter api/schema/%shape.c api/schema/%shapes.c,$(WASM_SOURCES)) \
	api/schema/mover.c api/schema/world.c \
	api/local/meshes.c api/local/world.c api/wire/json_output.c api/wire/problem.c \
	$(wildcard core/partition/*.c) core/shape/concave_polygon.c core/world/definition.c
$(WASM_COLD:%.c=$(WASM_BUILD)/%.o): WASM_OPTIMIZE += -Oz
WASM_CACHE := -Wl,--thinlto-cache-dir=$(WASM_BUILD)/cache
# The host's headers come last, for msgpack-c's inline packer and the names of jansson's types.
$(WASM_BUILD)/api/%.o: LAYER_FLAGS = -idirafter /usr/include

$(WASM_BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $< to WebAssembly"
	@$(WASM_CC) $(WASM_TARGET) $(C_DIALECT) $(EXACT) $(WASM_OPTIMIZE) $(LAYER_FLAGS) \
		-MMD -MP -c $< -o $@

WASM_EXPORTS := arena_allocate $(addprefix local_,reply end create destroy \
	add_meshes apply slide plain_slide raycast sweep collide contact trajectory)

# With the stack first, an overflow traps. The usual printf would import a way to write to stderr.
$(WASM_MODULE): $(WASM_OBJECTS) make/local.mk
	@echo "link $@"
	@$(WASM_CC) $(WASM_TARGET) -mexec-model=reactor $(WASM_OBJECTS) -lc-printscan-long-double -o $@ \
		-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576 \
		$(WASM_CACHE) $(WASM_EXPORTS:%=-Wl,--export=%)

-include $(WASM_OBJECTS:.o=.d)
