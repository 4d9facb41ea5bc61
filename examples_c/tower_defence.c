/* Towers go up while creeps walk. None may cut the creeps off, and two peers stay in step. */
#include "check.h"
#include <inttypes.h>

enum { WIDTH = 60, HEIGHT = 18, CREEPS = 40, BUILDING_TICKS = 240, LAST_TICK = 2000 };

static const mnk_point spawn = {0, HEIGHT / 2};
static const mnk_goal exits[] = {{.x = WIDTH - 1, .y = 2}, {.x = WIDTH - 1, .y = HEIGHT - 3}};

typedef struct {
    mnk_grid *grid;
    mnk_field *shown; /* what the creeps follow */
    mnk_field *draft; /* what they will follow, made a slice each tick */
    mnk_probe *probe;
    mnk_point creeps[CREEPS];
    int built, refused, rescued;
} game;

static void try_to_build(game *state) {
    mnk_rect tower = {.width = 2, .height = 2};
    tower.x = random_below(WIDTH - 1);
    tower.y = random_below(HEIGHT - 1);

    /* The spawn must keep its way out, and so must every creep that the tower does not land on. */
    mnk_point starts[CREEPS + 1] = {spawn};
    size_t count = 1;
    for (int i = 0; i < CREEPS; i++) {
        const int dx = state->creeps[i].x - tower.x, dy = state->creeps[i].y - tower.y;
        if (dx < 0 || dx >= tower.width || dy < 0 || dy >= tower.height) {
            starts[count++] = state->creeps[i];
        }
    }
    uint32_t cuts_off;
    check(mnk_probe_would_cut_off(state->probe, state->shown, state->grid, &tower, starts, count,
                                  &cuts_off));
    if (cuts_off) {
        state->refused++;
        return;
    }
    check(mnk_grid_fill(state->grid, &tower, MNK_BLOCKED));
    check(mnk_field_repair(state->shown, state->grid));
    state->built++;
}

/* Moves the first `count` creeps, and returns how many stand on an exit. */
static int walk(game *state, int count) {
    mnk_status each[CREEPS];
    int arrived = 0;
    check(mnk_field_next_batch(state->shown, state->creeps, (size_t)count, state->creeps, each));
    for (int i = 0; i < count; i++) {
        mnk_point *creep = &state->creeps[i];
        arrived += each[i] == MNK_AT_GOAL;
        if (each[i] == MNK_NOT_FOUND) {
            check(mnk_field_nearest(state->shown, creep->x, creep->y, WIDTH, creep));
            state->rescued++;
        }
    }
    return arrived;
}

static void draw(const game *state) {
    uint8_t directions[HEIGHT][WIDTH];
    uint16_t weights[HEIGHT][WIDTH];
    check(mnk_field_read_directions(state->shown, NULL, &directions[0][0], 0));
    check(mnk_grid_read_weights(state->grid, NULL, &weights[0][0], 0));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t code = directions[y][x];
            const char other = code == MNK_DIRECTION_GOAL ? 'E' : weights[y][x] ? ' ' : '#';
            putchar(code < 4 ? "><v^"[code] : other);
        }
        putchar('\n');
    }
}

/* A peer that joins now builds from nothing, and must get the same bytes. */
static int late_peer_agrees(const game *state) {
    mnk_field *fresh;
    uint64_t ours, theirs;
    check(mnk_field_build(state->grid, exits, COUNT(exits), NULL, &fresh));
    check(mnk_field_checksum(state->shown, &ours));
    check(mnk_field_checksum(fresh, &theirs));
    mnk_field_free(fresh);
    printf("checksum %016" PRIx64 ", %s a fresh build\n", ours,
           ours == theirs ? "the same as" : "DIFFERENT from");
    return ours == theirs;
}

int main(void) {
    game state = {0};
    check(mnk_grid_new(WIDTH, HEIGHT, &state.grid));
    check(mnk_field_build(state.grid, exits, 1, NULL, &state.shown));
    check(mnk_field_copy(state.shown, &state.draft));
    check(mnk_probe_new(&state.probe));
    for (int i = 0; i < CREEPS; i++) {
        state.creeps[i] = spawn;
    }

    int tick = 0, arrived = 0;
    for (; arrived < CREEPS && tick < LAST_TICK; tick++) {
        if (tick < BUILDING_TICKS) {
            try_to_build(&state);
        }
        /* A second exit opens. Its field is made in slices, and takes over at an agreed tick. */
        if (tick == 40) {
            check(mnk_field_set_goals(state.draft, exits, COUNT(exits)));
        } else if (tick > 40 && tick < 50) {
            check(mnk_field_step(state.draft, state.grid, 400));
        } else if (tick == 50) {
            mnk_field *old = state.shown;
            check(mnk_field_repair(state.draft, state.grid));
            state.shown = state.draft;
            state.draft = old;
        }
        arrived = walk(&state, tick / 4 < CREEPS ? tick / 4 + 1 : CREEPS);
    }

    draw(&state);
    printf("%d towers built, %d refused, %d creeps moved out from under one\n", state.built,
           state.refused, state.rescued);
    printf("%d of %d creeps arrived in %d ticks\n", arrived, CREEPS, tick);
    const int in_step = late_peer_agrees(&state);

    mnk_probe_free(state.probe);
    mnk_field_free(state.draft);
    mnk_field_free(state.shown);
    mnk_grid_free(state.grid);
    return in_step && arrived == CREEPS ? EXIT_SUCCESS : EXIT_FAILURE;
}
