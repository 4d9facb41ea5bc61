/* Runs the code of docs/robots.md, which tests/from_c/manual.rs has copied out. */
#include "../../examples_c/check.h"

int main(void) {
    const double robot_x = 1.0, robot_y = 1.0, goal_x = 7.0, goal_y = 1.0;
    /* One occupied cell of a metre, on the goal. */
    const mnk_frame window = {
        .struct_size = sizeof window, .origin_x = 6.5, .origin_y = 0.5, .cell_size = 1};
    const int32_t width = 1, height = 1;
    const int8_t data[] = {100};

#include "robots_page.inc"

    double farthest_y = 0;
    for (size_t i = 0; i < length; i++) {
        farthest_y = path[i].y > farthest_y ? path[i].y : farthest_y;
    }
    if (status != MNK_OK)
        return EXIT_FAILURE;
    printf("ends at %.1f %.1f\n", path[length - 1].x, path[length - 1].y);
    printf("goes %s the zone\n", farthest_y > 3.2 ? "round" : "through");
    uint32_t cost;
    printf("then %s\n", mnk_status_name(mnk_field_cost(field, start.x, start.y, &cost)));

    free(path);
    mnk_field_free(field);
    mnk_clearance_free(clearance);
    mnk_grid *grids[] = {map, overlay, zoned, keep_out, speed};
    for (size_t i = 0; i < COUNT(grids); i++) {
        mnk_grid_free(grids[i]);
    }
    return EXIT_SUCCESS;
}
