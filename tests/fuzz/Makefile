# Fuzzes the C library under AddressSanitizer and UBSan. Needs Debian's clang, libclang-rt-dev and
# libsimde-dev; `sanitize` needs Emscripten and Node instead.
SECONDS := 30
SEED := 1
SEEDED_INPUTS := 5000

ROOT := ../..
SRC := $(ROOT)/src
BUILD := $(ROOT)/build/fuzz
# The pinned Emscripten's folder holds another Node, so it joins PATH for the compiler alone.
EMCC := PATH="$(abspath $(ROOT))/.toolchain/emscripten/bin:$$PATH" emcc

LIBRARY := $(patsubst $(SRC)/%.c,src/%.o,$(wildcard $(SRC)/*/*.c))
TARGET := $(patsubst %.c,%.o,$(filter-out replay.c stack.c,$(wildcard *.c)))
LIBRARY_HEADERS := $(wildcard $(SRC)/*.h $(SRC)/*/*.h simde/*.h)
HEADERS := $(SRC)/ndgather.h $(wildcard *.h)
FINDINGS := $(wildcard findings/*)

CFLAGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror -ffp-contract=off -I$(SRC)
# Instrumented loops cannot be unrolled or vectorised as their pragmas ask.
SANITIZED := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -Wno-pass-failed
NATIVE := clang $(CFLAGS) -Isimde -DNDGI_EMULATED_SIMD
# Only the library guides the fuzzer. Its comparisons do not help, since inputs are scrambled.
GUIDED := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

.PHONY: run sanitize stack coverage lint

run: $(BUILD)/native/fuzz ## Replay the findings, then fuzz for SECONDS
	$(if $(FINDINGS),$< $(FINDINGS))
	@rm -rf $(BUILD)/corpus && mkdir $(BUILD)/corpus
	$< -seed=$(SEED) -max_total_time=$(SECONDS) -max_len=256 -timeout=60 -verbosity=0 \
		-entropic_scale_per_exec_time=1 -print_funcs=0 -print_final_stats=1 \
		-artifact_prefix=$(BUILD)/ $(BUILD)/corpus

sanitize: $(BUILD)/wasm/replay.cjs ## Run the findings and seeded inputs on real wasm SIMD
	node $< $(SEEDED_INPUTS) $(FINDINGS)

stack: $(addprefix $(BUILD)/plain/,$(TARGET) stack.o) ## Measure the stack that the library's OBJECTS take
	@$(EMCC) -Wl,--wrap=ndg_step -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME $^ $(OBJECTS) \
		-o $(BUILD)/plain/stack.cjs
	node $(BUILD)/plain/stack.cjs 1000

coverage: ## Report the lines that the last run's corpus reaches; needs llvm
	$(NATIVE) -fprofile-instr-generate -fcoverage-mapping -fsanitize=fuzzer \
		$(abspath $(SRC))/*/*.c $(TARGET:.o=.c) -o $(BUILD)/covered
	LLVM_PROFILE_FILE=$(BUILD)/covered.profraw $(BUILD)/covered -runs=0 -verbosity=0 -print_funcs=0 \
		-artifact_prefix=$(BUILD)/ $(BUILD)/corpus
	llvm-profdata merge $(BUILD)/covered.profraw -o $(BUILD)/covered.profdata
	llvm-cov report $(BUILD)/covered -instr-profile=$(BUILD)/covered.profdata $(abspath $(SRC))

lint: ## Check formatting and lints
	clang-format --dry-run --Werror *.c *.h simde/*.h
	clang-tidy --quiet --header-filter='.*' $(TARGET:.o=.c) replay.c -- $(CFLAGS)

$(BUILD)/native/fuzz: $(addprefix $(BUILD)/native/,$(LIBRARY) $(TARGET))
	@$(NATIVE) $(SANITIZED) -fsanitize=fuzzer $^ -o $@

$(BUILD)/native/src/%.o: $(SRC)/%.c $(LIBRARY_HEADERS) Makefile
	@mkdir -p $(@D)
	@$(NATIVE) $(SANITIZED) $(GUIDED) -c $< -o $@

$(BUILD)/native/%.o: %.c $(HEADERS) Makefile
	@mkdir -p $(@D)
	@$(NATIVE) $(SANITIZED) -c $< -o $@

$(BUILD)/wasm/replay.cjs: $(addprefix $(BUILD)/wasm/,$(LIBRARY) $(TARGET) replay.o)
	@$(EMCC) $(SANITIZED) -msimd128 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sNODERAWFS -sEXIT_RUNTIME \
		$^ -o $@

$(BUILD)/wasm/src/%.o: $(SRC)/%.c $(LIBRARY_HEADERS) Makefile
	@mkdir -p $(@D)
	@$(EMCC) $(CFLAGS) $(SANITIZED) -msimd128 -c $< -o $@

$(BUILD)/wasm/%.o: %.c $(HEADERS) Makefile
	@mkdir -p $(@D)
	@$(EMCC) $(CFLAGS) $(SANITIZED) -msimd128 -c $< -o $@

$(BUILD)/plain/%.o: %.c $(HEADERS) Makefile
	@mkdir -p $(@D)
	@$(EMCC) $(CFLAGS) -O1 -c $< -o $@
