/* Stands in for glibc's allocator, to count blocks and to refuse them. For one thread at a time. */
#ifndef COUNTING_MALLOC_H
#define COUNTING_MALLOC_H

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static volatile long live_blocks, requests;
/* The requests from the first to the last of these, counting from 0, are refused. */
static volatile long first_refused = LONG_MAX, last_refused = LONG_MAX;

static int is_refused(void) {
    const long request = requests++;
    return first_refused <= request && request <= last_refused;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return is_refused() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return is_refused() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (!block) {
        return malloc(size);
    }
    return is_refused() ? NULL : __libc_realloc(block, size);
}

int posix_memalign(void **out, size_t alignment, size_t size) {
    *out = is_refused() ? NULL : counted(__libc_memalign(alignment, size));
    return *out ? 0 : ENOMEM;
}

void free(void *block) {
    live_blocks -= block != NULL;
    __libc_free(block);
}

#endif
