/* The scene of town.js on the native library. It prints its checksums, or given a back end's
 * number, its times on that. */
#define _POSIX_C_SOURCE 199309L
#include "../../../tests/c/expect.h"
#include <time.h>

enum { SIDE = 512, UNITS = 10000, TICKS = 200 };

static mnk_position places[UNITS];
static mnk_unit units[UNITS];
static uint8_t saved[1 << 23];

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static mnk_grid *make_town(void) {
    mnk_grid *grid;
    OK(mnk_grid_new(SIDE, SIDE, &grid));
    for (int i = 0; i < 600; i++) {
        const mnk_rect block = {130 + i * 7919 % 350, i * 104729 % 490, 2 + i % 13, 2 + i % 17};
        OK(mnk_grid_fill(grid, &block, i % 5 ? MNK_BLOCKED : 4));
    }
    return grid;
}

int main(int count, char **arguments) {
    const int is_timed = count > 1;
    const uint32_t backend = is_timed ? (uint32_t)atoi(arguments[1]) : MNK_BACKEND_AUTO;
    const mnk_goal goal = {505, 256, 0};
    mnk_grid *grid = make_town();
    for (uint32_t movement = MNK_MOVE_4; movement <= MNK_MOVE_ANY_ANGLE; movement++) {
        const mnk_field_options options = {
            .struct_size = sizeof options, .movement = movement, .backend = backend};
        mnk_field *field;
        uint64_t checksum;
        double best = 1e9;
        OK(mnk_field_build(grid, &goal, 1, &options, &field));
        OK(mnk_field_checksum(field, &checksum));
        for (int turn = 0; is_timed && turn < 300; turn++) {
            const double began = milliseconds();
            OK(mnk_field_rebuild(field, grid, &goal, 1));
            const double time = milliseconds() - began;
            best = time < best ? time : best;
        }
        is_timed ? printf("%f\n", best) : printf("%llu\n", (unsigned long long)checksum);
        mnk_field_free(field);
    }

    const mnk_sim_options options = {.struct_size = sizeof options, .backend = backend};
    const mnk_unit_options body = {.struct_size = sizeof body, .radius = 0.4f, .speed = 8};
    const mnk_command move = {
        .struct_size = sizeof move, .kind = MNK_COMMAND_MOVE, .to = {505.5, 256.5}};
    mnk_sim *sim;
    size_t size;
    for (int i = 0; i < UNITS; i++) {
        places[i] = (mnk_position){28.5 + i % 100, 200.5 + i / 100};
    }
    OK(mnk_sim_new(grid, &options, &sim));
    OK(mnk_sim_add(sim, &body, places, UNITS, units));
    OK(mnk_sim_command(sim, &move, units, UNITS));
    OK(mnk_sim_step(sim, grid, 1));
    const double began = milliseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        OK(mnk_sim_step(sim, grid, 0.03125f));
    }
    const double time = (milliseconds() - began) / TICKS;
    /* A save ends with a checksum of the rest. */
    uint64_t checksum;
    OK(mnk_sim_save(sim, saved, sizeof saved, &size));
    memcpy(&checksum, saved + size - sizeof checksum, sizeof checksum);
    is_timed ? printf("%f\n", time) : printf("%llu\n", (unsigned long long)checksum);
    mnk_sim_free(sim);
    mnk_grid_free(grid);
    return 0;
}
