EMSCRIPTEN_VERSION := 4.0.9
TOOLCHAIN := $(CURDIR)/.toolchain
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)
NPX := npx --no --

# The pinned Emscripten wherever it is or can be installed; otherwise any on PATH. Its folder holds
# another Node, so it joins PATH for the compiler alone.
PINNED_EMCC := $(TOOLCHAIN)/emscripten/bin/emcc
ifneq ($(CONDA)$(wildcard $(PINNED_EMCC)),)
EMCC_INSTALL := $(PINNED_EMCC)
EMCC := PATH="$(TOOLCHAIN)/emscripten/bin:$$PATH" emcc
else
EMCC := $(shell command -v emcc)
endif

C_SOURCES := $(sort $(wildcard src/*.c wasm/*.c))
C_HEADERS := $(wildcard src/*.h)
C_FILES = $(shell git ls-files '*.c' '*.h')
FEATURES := -msimd128 -mbulk-memory
WARNINGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow
CFLAGS := -O3 -flto -fno-unroll-loops $(FEATURES) $(WARNINGS) -Werror
# This Emscripten's Binaryen is too old for a link above -O1. dlmalloc, as emmalloc returns bad
# pointers near 4 GiB.
LDFLAGS := -O1 -flto -Wl,--lto-O3 $(FEATURES) --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH \
	-sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=10MB -sSTACK_SIZE=128KB -sMALLOC=dlmalloc -Wl,--stack-first \
	-sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0

.PHONY: help test build lint format declarations check-generated bench clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

test: node_modules/.package-lock.json $(if $(EMCC),build) ## Set up, build and run the tests
ifeq ($(EMCC),)
	@echo "No Emscripten: install micromamba, mamba or conda, or put emcc on PATH, to build the C."
	@echo "Testing the committed module, wasm/embedded.js, instead."
endif
	node --test --test-reporter=spec tests/*.test.js

build: build/ndgather.wasm ## Compile the C to wasm/ndgather.wasm and wasm/embedded.js
	@cmp -s $< wasm/ndgather.wasm || install -m 644 $< wasm/ndgather.wasm
	@node wasm/embed.js $< > wasm/embedded.js

build/%.o: %.c $(C_HEADERS) Makefile | $(EMCC_INSTALL)
	$(if $(EMCC),,$(error No Emscripten: install micromamba, mamba or conda, or put emcc on PATH))
	@mkdir -p $(@D)
	@echo "emcc $<"
	@$(EMCC) $(CFLAGS) -c $< -o $@

build/ndgather.wasm: $(C_SOURCES:%.c=build/%.o)
	@echo "emcc -o $@"
	@$(EMCC) $(LDFLAGS) $^ -o $@

$(PINNED_EMCC):
	$(CONDA) create -y -q -p $(TOOLCHAIN)/emscripten --override-channels -c conda-forge \
		emscripten=$(EMSCRIPTEN_VERSION)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

tests/bench/node_modules/.package-lock.json: tests/bench/package-lock.json
	cd tests/bench && npm ci --no-audit --no-fund

declarations: node_modules/.package-lock.json ## Write js/declarations/ from the JSDoc types
	rm -rf js/declarations build/declarations
	$(NPX) tsc -p js
	mv build/declarations/js js/declarations

check-generated: build declarations ## Fail if a committed generated file is not what the sources give
	@git status --short wasm/ndgather.wasm wasm/embedded.js js/declarations | (! grep .)

lint: node_modules/.package-lock.json build ## Check formatting, lints and types
	clang-format --dry-run --Werror $(C_FILES)
	clang-tidy --quiet $(C_SOURCES) -- --target=wasm32-unknown-emscripten $(FEATURES) $(WARNINGS) \
		--sysroot="$$($(EMCC:emcc=em-config) CACHE)/sysroot"
	$(NPX) prettier --check .
	$(NPX) eslint .
	$(NPX) tsc

format: node_modules/.package-lock.json ## Format the C and the JavaScript
	clang-format -i $(C_FILES)
	$(NPX) prettier --log-level=warn --write .

bench: tests/bench/node_modules/.package-lock.json ## Time the workloads beside the peers; ONLY="names"
	node tests/bench/run.js $(ONLY)

clean: ## Remove build products, but not the installed tools
	rm -rf build
