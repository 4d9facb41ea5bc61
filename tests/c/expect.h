/* Checks for the C tests. A failure prints its line and ends the program. */
#ifndef EXPECT_H
#define EXPECT_H

#include <moonnavkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == MNK_OK)
/* The call fails with this status, and the message has this word in it. */
#define FAILS(call, status, word) EXPECT((call) == (status) && strstr(mnk_last_error(), word))
#define REFUSES(call, word) FAILS(call, MNK_ERR_ARGUMENT, word)

static inline void expect(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, text, mnk_last_error());
        exit(EXIT_FAILURE);
    }
}

#endif
