EMSCRIPTEN_VERSION := 4.0.9
TOOLCHAIN := $(CURDIR)/.toolchain
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)
RUFF := $(TOOLCHAIN)/ruff/bin/ruff
# What `npm ci` leaves in each folder that has packages of its own.
PACKAGES := node_modules/.package-lock.json
BENCH_PACKAGES := tests/bench/$(PACKAGES)
HOST_PACKAGES := tests/hosts/$(PACKAGES) examples/onnx-runtime/$(PACKAGES)
PORT := 8080
NPX := npx --no --
NPM_CI := npm ci --no-audit --no-fund --loglevel=error
CONDA_CREATE = $(CONDA) create -y -q --override-channels -c conda-forge -p

# The pinned Emscripten wherever it is or can be installed; otherwise any on PATH. Its folder holds
# another Node, so it joins PATH for the compiler alone.
PINNED_EMCC := $(TOOLCHAIN)/emscripten/bin/emcc
ifneq ($(CONDA)$(wildcard $(PINNED_EMCC)),)
EMCC_INSTALL := $(PINNED_EMCC)
WITH_EMCC := PATH="$(TOOLCHAIN)/emscripten/bin:$$PATH"
EMCC := $(WITH_EMCC) emcc
else
EMCC := $(shell command -v emcc)
endif

LIBRARY_SOURCES := $(sort $(wildcard src/*/*.c))
C_SOURCES := $(LIBRARY_SOURCES) $(wildcard wasm/*.c)
INNER_LOOPS := src/microkernels/% src/formats/%
# Like code gzips better side by side, so these folders come first in the module, in this order.
LEADING := $(INNER_LOOPS) $(addsuffix /%,$(addprefix src/,base kernels plan lower job host read))
MODULE_SOURCES := $(filter-out src/job/standalone.c, \
	$(foreach folder,$(LEADING),$(filter $(folder),$(C_SOURCES))) $(filter-out $(LEADING),$(C_SOURCES)))
C_HEADERS := $(wildcard src/*.h src/*/*.h wasm/*.h)
C_FILES = $(shell git ls-files '*.c' '*.h')
FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint
WARNINGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow
# Most loops turn two or three times, so only marked ones are unrolled or vectorised, and none becomes
# a memory.copy, which is a call out to the VM. Strength reduction only adds to their locals.
LOOPS := -vectorize-loops=false -disable-loop-idiom-all -disable-lsr
CFLAGS = $(OPTIMISE) -flto -fvisibility=hidden -fno-unroll-loops $(LOOPS:%=-mllvm %) $(FEATURES) $(WARNINGS) -Werror
# Only the folders of inner loops are compiled for speed. All of src/ at -O2 would be a fifth larger.
OPTIMISE := -Oz
$(foreach folder,$(INNER_LOOPS),build/$(folder).o): OPTIMISE := -O2
# Emscripten's linker is called directly: the module needs nothing from libc, which emcc would first
# compile. Each instance imports a memory of the size that it is to have.
WASM_LD = "$$($(WITH_EMCC) em-config LLVM_ROOT)/wasm-ld"
WASM_OPT = "$$($(WITH_EMCC) em-config BINARYEN_ROOT)/bin/wasm-opt"
WASM_FEATURES := simd bulk-memory nontrapping-float-to-int sign-ext mutable-globals
# The compiler has already inlined and hoisted what the inner loops need. More only adds bytes.
NO_GROWTH := -inline-threshold=0 -enable-pre=false -enable-load-pre=false
LDFLAGS := --lto-O3 $(addprefix -mllvm=,$(LOOPS) $(NO_GROWTH)) --no-entry --export-dynamic --import-memory \
	--strip-all --compress-relocations --stack-first -z stack-size=131072
# Only the far end of the stack lies in low memory. Hot loops keep the functions that the C gave them.
# Folded code is shorter, but gzips worse.
WASM_OPT_FLAGS := -Os --converge --low-memory-unused --one-caller-inline-max-function-size 60 --traps-never-happen \
	--skip-pass=code-folding
GENERATED := js/generated
TESTS := $(filter-out tests/hosts/%,$(wildcard tests/*/*.test.js))
RUN_TESTS := node --import ./tests/support/sources.js --test --test-reporter=spec

.DELETE_ON_ERROR:
.PHONY: help test test-file test-hosts sanitize fuzz c-example c-stack demo build bundle lint format declarations check-generated oracles \
	explorer-oracles bench bench-native bench-studies clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

test: $(if $(EMCC),build,bundle) ## Set up, build and run the tests
	$(RUN_TESTS) $(TESTS)
ifeq ($(EMCC),)
	@echo "No Emscripten, so the C was not built: these tests ran the committed module."
	@echo "To build it, install micromamba, mamba or conda, or put emcc on PATH."
endif

test-file: $(PACKAGES) ## Run the tests in FILE, with no build
	$(RUN_TESTS) $(or $(FILE),$(error Name a test file, as in FILE=tests/reads/family.test.js))

test-hosts: $(PACKAGES) $(HOST_PACKAGES) ## Test in browsers and other hosts; needs Chromium, Firefox and WebKit
	node --test --test-reporter=spec --test-concurrency=1 tests/hosts/*.test.js

sanitize: | $(EMCC_INSTALL) ## Run the C under AddressSanitizer and UBSan, on real wasm SIMD
	$(MAKE) -C tests/fuzz sanitize

fuzz: ## Fuzz the C against a reference; SECONDS=30; needs clang, libFuzzer and SIMDe
	$(MAKE) -C tests/fuzz run

# The library as another project would compile it, with none of the module's own flags.
C_LIBRARY := $(LIBRARY_SOURCES:%.c=build/c/%.o)

c-example: build/c/take.cjs build/c/take++.cjs ## Build examples/c/ as C and as C++, and run both
	for program in $^; do node $$program > $$program.txt && diff examples/c/output.txt $$program.txt || exit; done
	@cat $<.txt

c-stack: $(C_LIBRARY) ## Measure the stack that the C library takes, against NDG_STACK_BYTES
	$(MAKE) -C tests/fuzz stack OBJECTS="$(abspath $^)"

build/c/%.o: %.c $(C_HEADERS) | $(EMCC_INSTALL)
	@mkdir -p $(@D)
	@$(EMCC) -O2 -msimd128 $(WARNINGS) -Werror -c $< -o $@

build/c/take.cjs: examples/c/take.c $(C_LIBRARY)
	@$(EMCC) -std=c11 -Wall -Wextra -Werror -Isrc $< $(C_LIBRARY) -o $@

build/c/take++.cjs: examples/c/take.c $(C_LIBRARY)
	@$(WITH_EMCC) em++ -Wall -Wextra -Werror -Isrc -x c++ -c $< -o $(@:.cjs=.o)
	@$(WITH_EMCC) em++ $(@:.cjs=.o) $(C_LIBRARY) -o $@

demo: $(PACKAGES) ## Serve the example pages on localhost
	@node examples/serve.js $(PORT)

build: build/ndgather.wasm build/boundary.js ## Compile the C, and write js/generated/
	@cmp -s $< wasm/ndgather.wasm || install -m 644 $< wasm/ndgather.wasm
	@node wasm/tools/embed.js $< > $(GENERATED)/wasm.js
	@cp build/boundary.js $(GENERATED)/
	@$(MAKE) --no-print-directory bundle

bundle: $(PACKAGES)
	@$(NPX) rollup --config --silent

build/boundary.js: build/ndgather.wasm $(wildcard wasm/tools/*.js) $(PACKAGES)
	@$(WITH_EMCC) node wasm/tools/boundary.js $< > $@

build/%.o: %.c $(C_HEADERS) Makefile | $(EMCC_INSTALL)
	$(if $(EMCC),,$(error No Emscripten: install micromamba, mamba or conda, or put emcc on PATH))
	@mkdir -p $(@D)
	@echo "emcc $<"
	@$(EMCC) $(CFLAGS) -c $< -o $@

build/ndgather.wasm: $(MODULE_SOURCES:%.c=build/%.o)
	@echo "wasm-ld -o $@"
	@$(WASM_LD) $(LDFLAGS) $^ -o $@
	@$(WASM_OPT) $(WASM_OPT_FLAGS) $(WASM_FEATURES:%=--enable-%) $@ -o $@

$(PINNED_EMCC):
	$(CONDA_CREATE) $(TOOLCHAIN)/emscripten emscripten=$(EMSCRIPTEN_VERSION)

$(RUFF):
	$(CONDA_CREATE) $(TOOLCHAIN)/ruff ruff=0.16.9

$(TOOLCHAIN)/oracles/bin/python:
	$(CONDA_CREATE) $(TOOLCHAIN)/oracles python=3.12 numpy=2.5 pytorch-cpu=2.10 jax=0.10 onnx=1.21 \
		onnxruntime=1.24 onnxscript=0.5 gguf safetensors ml_dtypes

$(TOOLCHAIN)/tensorflow/bin/python:
	$(CONDA_CREATE) $(TOOLCHAIN)/tensorflow python=3.12 tensorflow-cpu=2.19

$(TOOLCHAIN)/layouts/bin/python:
	$(CONDA_CREATE) $(TOOLCHAIN)/layouts python=3.12 mlx=0.31 huggingface_hub gguf onnx=1.21 safetensors

$(TOOLCHAIN)/encoded/bin/python:
	$(CONDA_CREATE) $(TOOLCHAIN)/encoded python=3.12 compressed-tensors=0.14.0.1 pytorch-cpu=2.10 gguf \
		ml_dtypes safetensors

$(TOOLCHAIN)/llama/bin/llama-quantize:
	$(CONDA_CREATE) $(TOOLCHAIN)/llama 'llama.cpp=9222=cpu*'

$(PACKAGES): package-lock.json
	$(NPM_CI)

%/$(PACKAGES): %/package-lock.json
	cd $* && $(NPM_CI)

declarations: $(PACKAGES) ## Write each entry's declarations from the JSDoc types
	rm -rf build/declarations $(GENERATED)/types
	$(NPX) tsc -p js
	cp $(GENERATED)/core.d.ts build/declarations/$(GENERATED)/
	$(NPX) rollup --config --configDeclarations --silent

check-generated: build declarations ## Fail if a committed generated file is not what the sources give
	@git status --short wasm/ndgather.wasm $(GENERATED) | (! grep .)

lint: $(PACKAGES) examples/onnx-runtime/$(PACKAGES) build $(RUFF) ## Check formatting, lints and types
	clang-format --dry-run --Werror $(C_FILES)
	clang-tidy --quiet $(C_SOURCES) examples/c/*.c -- -Isrc --target=wasm32-unknown-emscripten $(FEATURES) $(WARNINGS) \
		--sysroot="$$($(WITH_EMCC) em-config CACHE)/sysroot"
	$(MAKE) -C tests/fuzz lint
	$(RUFF) check --quiet tests
	$(RUFF) format --quiet --diff tests
	$(NPX) prettier --check .
	$(NPX) eslint .
	$(NPX) tsc

format: $(PACKAGES) $(RUFF) ## Format the sources
	$(RUFF) format --quiet tests
	clang-format -i $(C_FILES)
	$(NPX) prettier --log-level=warn --write .

oracles: $(addprefix $(TOOLCHAIN)/,oracles/bin/python tensorflow/bin/python layouts/bin/python encoded/bin/python llama/bin/llama-quantize) ## Rewrite tests/fixtures/ from the real frameworks, and run ONNX's own tests
	@mkdir -p build
	$< tests/oracles/generate.py numpy torch jax onnx gguf
	$< tests/oracles/patterns.py
	$< tests/oracles/ports.py
	$< tests/oracles/write_files.py
	$< tests/oracles/quantize.py
	$< tests/oracles/encodings.py
	node tests/oracles/save-tables.js
	$< tests/oracles/read_saved.py
	$(word 3,$^) tests/oracles/write_layouts.py
	$(word 4,$^) tests/oracles/write_encoded.py
	TF_CPP_MIN_LOG_LEVEL=3 $(word 2,$^) tests/oracles/generate.py tensorflow
	$< tests/oracles/onnx_node_cases.py build/onnx-node.jsonl
	node tests/oracles/replay.js build/onnx-node.jsonl tests/fixtures/*.jsonl
	@$(MAKE) --no-print-directory explorer-oracles

explorer-oracles: $(addprefix $(TOOLCHAIN)/,oracles/bin/python tensorflow/bin/python) ## Rewrite only the explorer's fixtures
	@mkdir -p build
	node tests/oracles/list-explorer.js > build/explorer.json
	$< tests/oracles/run_explorer.py build/explorer.json NumPy PyTorch JAX ONNX
	TF_CPP_MIN_LOG_LEVEL=3 $(word 2,$^) tests/oracles/run_explorer.py build/explorer.json TensorFlow

bench: $(BENCH_PACKAGES) ## Time the reads, writes and whole jobs beside the peers; ONLY="names or sets"
	node tests/bench/run.js $(ONLY)

bench-native: $(BENCH_PACKAGES) $(TOOLCHAIN)/oracles/bin/python ## The same with NumPy and PyTorch; redraws the chart
	node tests/bench/run.js --python $(word 2,$^) --chart docs/performance.svg

bench-studies: $(BENCH_PACKAGES) ## Time the sweep, limits, modes, formats, scaling, memory and start-up
	for study in sweep limits modes formats scaling take-each keys cliffs rows small-calls arenas own-loops startup; do \
		node tests/bench/study.js $$study || exit; done

clean: ## Remove build products, but not the installed tools
	rm -rf build
