/* Times mnk_field_next_batch against the least that C could do: a byte raster and a table. */
#define _POSIX_C_SOURCE 199309L
#include "../../examples_c/check.h"
#include <string.h>
#include <time.h>

enum { SIDE = 1024, AGENTS = 100000, ROUNDS = 200 };

static uint8_t directions[SIDE * SIDE];
static mnk_point cells[AGENTS], ours[AGENTS], theirs[AGENTS];
static const mnk_point offsets[256] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                       {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void) {
    const mnk_field_options options = {.struct_size = sizeof options, .movement = MNK_MOVE_8};
    mnk_grid *grid;
    mnk_field *field;
    check(mnk_grid_new(SIDE, SIDE, &grid));
    check(mnk_field_build(grid, &(mnk_goal){.x = 400, .y = 600}, 1, &options, &field));
    check(mnk_field_read_directions(field, NULL, directions, 0));
    for (int i = 0; i < AGENTS; i++) {
        cells[i].x = random_below(SIDE);
        cells[i].y = random_below(SIDE);
    }

    double best_plain = 1, best_batch = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = seconds();
        for (int i = 0; i < AGENTS; i++) {
            const mnk_point offset = offsets[directions[cells[i].y * SIDE + cells[i].x]];
            theirs[i] = (mnk_point){cells[i].x + offset.x, cells[i].y + offset.y};
        }
        const double middle = seconds();
        check(mnk_field_next_batch(field, cells, AGENTS, ours, NULL));
        const double end = seconds();
        best_plain = middle - start < best_plain ? middle - start : best_plain;
        best_batch = end - middle < best_batch ? end - middle : best_batch;
    }
    printf("%d agents: %.2f ns each, %.2fx the time of a plain C loop\n", AGENTS,
           best_batch * 1e9 / AGENTS, best_batch / best_plain);
    mnk_field_free(field);
    mnk_grid_free(grid);
    return memcmp(ours, theirs, sizeof ours) ? EXIT_FAILURE : EXIT_SUCCESS;
}
