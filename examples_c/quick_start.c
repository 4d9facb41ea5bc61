#include <moonnavkit.h>
#include <stdio.h>

int main(void) {
    const mnk_rect wall = {.x = 8, .y = 0, .width = 1, .height = 6};
    const mnk_goal exits[] = {{.x = 15, .y = 0}, {.x = 15, .y = 15}};
    mnk_grid *grid = NULL;
    mnk_field *field = NULL;

    if (mnk_grid_new(16, 16, &grid) < 0 || mnk_grid_fill(grid, &wall, MNK_BLOCKED) < 0 ||
        mnk_field_build(grid, exits, 2, NULL, &field) < 0) {
        fprintf(stderr, "%s\n", mnk_last_error());
        mnk_grid_free(grid);
        return 1;
    }

    /* Any number of agents can do this: each step is one look-up. */
    mnk_point agent = {0, 0};
    int steps = 0;
    while (mnk_field_next(field, agent.x, agent.y, &agent) == MNK_OK) {
        steps++;
    }
    printf("(0, 0) reaches the exit at (%d, %d) in %d steps\n", agent.x, agent.y, steps);

    mnk_field_free(field);
    mnk_grid_free(grid);
    return 0;
}
