/* Walks a crowd to its nearest exits. Usage: crowd [MAP] */
#include "check.h"
#include <time.h>

enum { AGENTS = 10000, EXITS = 4, SIDE = 1024, TRIES = 10000000 };

/* Marshes and buildings, scattered over open ground. */
static mnk_grid *make_town(void) {
    mnk_grid *grid;
    check(mnk_grid_new(SIDE, SIDE, &grid));
    for (int i = 0; i < 900; i++) {
        mnk_rect block;
        block.width = 4 + random_below(28);
        block.height = 4 + random_below(28);
        block.x = random_below(SIDE - block.width);
        block.y = random_below(SIDE - block.height);
        check(mnk_grid_fill(grid, &block, i < 300 ? 4 : MNK_BLOCKED));
    }
    return grid;
}

/* A random open cell; with a field, one that can reach an exit. */
static mnk_point pick_cell(const mnk_grid *grid, const mnk_field *field) {
    int32_t width, height;
    check(mnk_grid_size(grid, &width, &height));
    for (int i = 0; i < TRIES; i++) {
        mnk_point cell;
        uint32_t weight, cost;
        cell.x = random_below(width);
        cell.y = random_below(height);
        check(mnk_grid_weight(grid, cell.x, cell.y, &weight));
        if (field ? check(mnk_field_cost(field, cell.x, cell.y, &cost)) == MNK_OK
                  : weight != MNK_BLOCKED) {
            return cell;
        }
    }
    fprintf(stderr, "the map has no room for a crowd\n");
    exit(EXIT_FAILURE);
}

static double milliseconds_since(clock_t start) {
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
    mnk_grid *grid;
    if (argc > 1) {
        check(mnk_grid_load(argv[1], NULL, &grid));
    } else {
        grid = make_town();
    }

    mnk_goal exits[EXITS];
    for (int i = 0; i < EXITS; i++) {
        const mnk_point cell = pick_cell(grid, NULL);
        exits[i] = (mnk_goal){.x = cell.x, .y = cell.y};
    }
    const mnk_field_options options = {.struct_size = sizeof options, .movement = MNK_MOVE_8};
    mnk_field_info info = {.struct_size = sizeof info};
    mnk_field *field;
    clock_t start = clock();
    check(mnk_field_build(grid, exits, EXITS, &options, &field));
    const double build_time = milliseconds_since(start);
    check(mnk_field_get_info(field, &info));
    printf("%d x %d on %s: %u cells reach %u exits, built in %.2f ms\n", info.width, info.height,
           mnk_backend_name(info.backend), info.reachable_cells, info.accepted_goals, build_time);

    int arrived = 0;
    long long steps = 0;
    start = clock();
    for (int i = 0; i < AGENTS; i++) {
        mnk_point agent = pick_cell(grid, field);
        mnk_status status;
        while ((status = check(mnk_field_next(field, agent.x, agent.y, &agent))) == MNK_OK) {
            steps++;
        }
        arrived += status == MNK_AT_GOAL;
    }
    printf("%d of %d agents arrived, after %lld steps in %.2f ms\n", arrived, AGENTS, steps,
           milliseconds_since(start));

    mnk_field_free(field);
    mnk_grid_free(grid);
    return arrived == AGENTS ? EXIT_SUCCESS : EXIT_FAILURE;
}
