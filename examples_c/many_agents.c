/* What one field saves over a search for each agent, counted in cells expanded. */
#include "check.h"

enum { SIDE = 32, SPACING = 4, SEED = 707 };

typedef struct {
    uint32_t cost, expansions, steps, backend;
} tally;

static int roll(int x, int y, int salt, int bound) {
    return ((SEED + 73 * x + 997 * y + 131 * salt) * 37 + 17) % bound;
}

static mnk_grid *make_terrain(mnk_goal goal) {
    uint16_t weights[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            weights[y * SIDE + x] = (uint16_t)(roll(x, y, 2, 100) < 45 ? 2 + roll(x, y, 3, 8) : 1);
        }
    }
    weights[goal.y * SIDE + goal.x] = 1;
    mnk_grid *grid;
    check(mnk_grid_new(SIDE, SIDE, &grid));
    check(mnk_grid_write_weights(grid, NULL, weights, 0));
    return grid;
}

static tally search_each(const mnk_grid *grid, mnk_goal goal) {
    const mnk_search_options options = {.struct_size = sizeof options,
                                        .algorithm = MNK_SEARCH_DIJKSTRA};
    mnk_search_info info = {.struct_size = sizeof info};
    mnk_search *search;
    tally total = {0};
    check(mnk_search_new(&search));
    for (int y = 0; y < SIDE; y += SPACING) {
        for (int x = 0; x < SIDE; x += SPACING) {
            check(mnk_search_run(search, grid, x, y, goal.x, goal.y, &options));
            check(mnk_search_get_info(search, &info));
            total.cost += info.cost;
            total.expansions += info.expansions;
        }
    }
    mnk_search_free(search);
    return total;
}

static tally share_a_field(const mnk_grid *grid, mnk_goal goal, uint32_t backend) {
    const mnk_field_options options = {.struct_size = sizeof options, .backend = backend};
    mnk_field_info info = {.struct_size = sizeof info};
    mnk_field *field;
    check(mnk_field_build(grid, &goal, 1, &options, &field));
    check(mnk_field_get_info(field, &info));
    tally total = {.expansions = (uint32_t)info.work, .backend = info.backend};
    for (int y = 0; y < SIDE; y += SPACING) {
        for (int x = 0; x < SIDE; x += SPACING) {
            mnk_point route[SIDE * SIDE];
            size_t length;
            uint32_t cost;
            check(mnk_field_cost(field, x, y, &cost));
            check(mnk_field_path(field, x, y, route, COUNT(route), &length));
            total.cost += cost;
            total.steps += (uint32_t)length;
        }
    }
    mnk_field_free(field);
    return total;
}

int main(void) {
    const mnk_goal goal = {.x = SIDE - 1, .y = SIDE - 1};
    const int agents = (SIDE / SPACING) * (SIDE / SPACING);
    mnk_grid *grid = make_terrain(goal);
    const tally separate = search_each(grid, goal);
    const tally shared = share_a_field(grid, goal, MNK_BACKEND_REFERENCE);
    const tally fast = share_a_field(grid, goal, MNK_BACKEND_AUTO);
    mnk_grid_free(grid);

    printf("Strategy                        Total route cost  Search expansions  Query steps\n");
    printf("%d separate Dijkstra searches   %16u  %17u\n", agents, separate.cost,
           separate.expansions);
    printf("One field build and %d queries  %16u  %17u  %11u\n", agents, shared.cost,
           shared.expansions, shared.steps);
    printf("The field expands %.1f times fewer cells.\n",
           (double)separate.expansions / shared.expansions);

    const int agree = fast.cost == shared.cost && fast.steps == shared.steps;
    printf("The %s back end gives %s costs and steps.\n", mnk_backend_name(fast.backend),
           agree ? "the same" : "DIFFERENT");
    return agree && separate.cost == shared.cost ? EXIT_SUCCESS : EXIT_FAILURE;
}
