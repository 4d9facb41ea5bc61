/* Runs the code of README.md, which tests/from_c/manual.rs has copied out. */
#include <moonnavkit.h>
#include <stdio.h>

int main(void) {
#include "readme_page.inc"

    printf("%d %d, %.1f %.1f\n", agent.x, agent.y, state.position.x, state.position.y);
    mnk_sim_free(sim);
    mnk_field_free(field);
    mnk_grid_free(grid);
    return 0;
}
