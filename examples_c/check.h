/* What the examples share: stopping at the first error, and random numbers that never vary. */
#ifndef CHECK_H
#define CHECK_H

#include <moonnavkit.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Passes an answer through, and ends the program on an error. */
static inline mnk_status check(mnk_status status) {
    if (status < 0) {
        fprintf(stderr, "%s: %s\n", mnk_status_name(status), mnk_last_error());
        exit(EXIT_FAILURE);
    }
    return status;
}

static inline int32_t random_below(int32_t bound) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (int32_t)((uint64_t)state * (uint32_t)bound >> 32);
}

#endif
