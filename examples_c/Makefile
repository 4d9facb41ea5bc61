# `make run` builds the library and every example, then runs them.
CFLAGS ?= -O2
WARNINGS := -std=c99 -pedantic -Wall -Wextra -Werror
CARGO_BUILD := cargo build --release --lib --no-default-features --features formats,header
LIBRARY := $(or $(CARGO_TARGET_DIR),$(abspath ../target))/release
PROGRAMS := $(patsubst %.c,build/%,$(sort $(wildcard *.c)))

.PHONY: all run valgrind library clean

all: $(PROGRAMS)

library:
	@mkdir -p build
	cd .. && $(CARGO_BUILD) --message-format=json-render-diagnostics >examples_c/build/cargo.json

# build.rs writes the header to a folder that only Cargo's messages name.
build/moonnavkit.h: library
	@header="$$(sed -n '/"package_id":"path+/s/.*"out_dir":"\([^"]*\)".*/\1/p' build/cargo.json)/moonnavkit.h"; \
		cmp -s "$$header" $@ || cp "$$header" $@

build/%: %.c $(wildcard *.h) build/moonnavkit.h
	$(CC) $(WARNINGS) $(CFLAGS) -Ibuild $< -o $@ "-L$(LIBRARY)" "-Wl,-rpath,$(LIBRARY)" -lmoonnavkit -lm

# The examples name their files from the project's root.
run valgrind: all
	@cd .. && for program in $(PROGRAMS); do \
		printf '\n== %s\n' "$${program#build/}"; $(RUNNER) examples_c/$$program || exit 1; \
	done

valgrind: RUNNER := valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=all

clean:
	rm -rf build
