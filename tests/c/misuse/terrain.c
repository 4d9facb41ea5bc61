/* The cases of obstacles, and of the level that a bake asks. */
#include "trial.h"
#include <math.h>

/* A slope with a bridge over it, unless `user` has one answer for every ray. */
static float cast(double x, double y, float from, float to, void *user) {
    const float ground = (float)x / 4, bridge = y < 3 ? 4 : NAN;
    const int meets_bridge = (from < bridge) != (to < bridge);
    return user                           ? *(float *)user
           : meets_bridge                 ? bridge
           : to < ground && ground < from ? ground
                                          : NAN;
}

static uint32_t overlaps(double x, double y, double side, float bottom, float top, void *user) {
    (void)user;
    return x + side > 15 && y > 15 && bottom < top;
}

Verdict fill_level(const Argument *argument, int content) {
    static float answers[] = {INFINITY, 3e38f, 1};
    mnk_level level = {sizeof level, -1, 9, 1, cast, overlaps, NULL};
    level.user = 1 <= content && content <= 3 ? &answers[content - 1] : NULL;
    level.struct_size = content == 4 ? 0 : level.struct_size;
    level.cast = content == 5 ? NULL : level.cast;
    level.overlaps = content == 6 ? NULL : level.overlaps;
    level.top = content == 7 ? NAN : level.top;
    level.headroom = content == 8 ? 0 : level.headroom;
    memcpy(argument->value.pointer, &level, sizeof level);
    return content <= 3 ? ACCEPTED : REFUSED_BY_NAME;
}

mnk_obstacles *make_obstacles(void) {
    mnk_obstacles *obstacles;
    OK(mnk_obstacles_new(&obstacles));
    OK(mnk_obstacles_set(obstacles, 3, &(mnk_position){4, 4}, 1, 2, MNK_BLOCKED));
    return obstacles;
}

void expect_usable_obstacles(mnk_obstacles *obstacles, const mnk_grid *grid) {
    const uint64_t keys[] = {3, 0, 19, 65536, INT32_MAX, 0x80000000, UINT32_MAX};
    mnk_grid *view;
    uint32_t weights[2];
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        OK(mnk_obstacles_set(obstacles, keys[i], NULL, 0, 0, 0));
    }
    OK(mnk_obstacles_set(obstacles, 1, &(mnk_position){9, 9}, 1, 2, 6));
    OK(mnk_grid_copy(grid, &view));
    OK(mnk_obstacles_apply(obstacles, grid, view));
    OK(mnk_grid_weight(view, 4, 4, &weights[0]));
    OK(mnk_grid_weight(view, 9, 9, &weights[1]));
    EXPECT(weights[0] == 1 && weights[1] == 6);
    mnk_grid_free(view);
}
