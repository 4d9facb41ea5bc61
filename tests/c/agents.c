/* Frames, steering, waypoints and body size, as a C program meets them. */
#include "expect.h"
#include <math.h>

static const mnk_goal GOAL = {0, 1, 0};

static void frames(mnk_grid *grid) {
    mnk_frame frame = {.struct_size = sizeof frame}, read = frame;
    mnk_point cell;
    double x, y;
    OK(mnk_frame_world_to_cell(NULL, -0.25, 3, &cell));
    EXPECT(cell.x == -1 && cell.y == 3);
    OK(mnk_frame_cell_to_world(&frame, -1, 3, &x, &y));
    EXPECT(x == -0.5 && y == 3.5);
    EXPECT(mnk_frame_world_to_cell(NULL, NAN, 0, &cell) == MNK_NOT_FOUND && cell.y == INT32_MIN);

    frame = (mnk_frame){sizeof frame, 0, 10, 20, 2, 0, 1};
    OK(mnk_frame_cell_to_world(&frame, 3, 0, &x, &y));
    EXPECT(x == 9 && y == 27);
    OK(mnk_grid_set_frame(grid, &frame));

    mnk_frame bad = frame;
    bad.cell_size = -1;
    FAILS(mnk_grid_set_frame(grid, &bad), MNK_ERR_ARGUMENT, "cell_size");
    bad.cell_size = INFINITY;
    FAILS(mnk_frame_world_to_cell(&bad, 0, 0, &cell), MNK_ERR_ARGUMENT, "cell_size");
    bad = (mnk_frame){.struct_size = sizeof bad, .sine = 90};
    FAILS(mnk_grid_set_frame(grid, &bad), MNK_ERR_ARGUMENT, "sine");
    bad = (mnk_frame){.struct_size = sizeof bad, .reserved = 1};
    FAILS(mnk_grid_set_frame(grid, &bad), MNK_ERR_UNSUPPORTED, "reserved");
    bad = (mnk_frame){0};
    FAILS(mnk_grid_set_frame(grid, &bad), MNK_ERR_ARGUMENT, "struct_size");
    OK(mnk_grid_get_frame(grid, &read));
    EXPECT(memcmp(&read, &frame, sizeof frame) == 0);

    OK(mnk_grid_set_frame(grid, NULL));
    OK(mnk_grid_get_frame(grid, &read));
    EXPECT(read.cell_size == 1 && read.cosine == 1 && read.sine == 0);
}

static void steering(const mnk_grid *grid, mnk_field *field) {
    enum { COUNT = 101 };
    const float columns[4] = {1.5f, 0.5f, 4.5f, NAN};
    const mnk_status answers[4] = {MNK_OK, MNK_AT_GOAL, MNK_NOT_FOUND, MNK_NOT_FOUND};
    struct {
        float x, height, z;
    } *agents = malloc(COUNT * sizeof *agents);
    mnk_status *each = malloc(COUNT * sizeof *each);
    EXPECT(agents && each);
    for (int i = 0; i < COUNT; i++) {
        agents[i].x = columns[i % 4];
        agents[i].height = 7;
        agents[i].z = 1.5f;
    }
    float *x = &agents->x, *z = &agents->z;
    const size_t stride = sizeof *agents;
    FAILS(mnk_field_steer(field, NULL, COUNT, x, NULL, stride, x, z, stride, each),
          MNK_ERR_ARGUMENT, "y is NULL");
    FAILS(mnk_field_steer(field, NULL, COUNT, x, z, stride, x, z, 6, each), MNK_ERR_ARGUMENT,
          "heading_x");
    FAILS(mnk_field_steer(field, NULL, SIZE_MAX, x, z, stride, x, z, stride, each),
          MNK_ERR_ARGUMENT, "count");
    OK(mnk_field_steer(field, NULL, 0, NULL, NULL, 0, NULL, NULL, 0, NULL));
    OK(mnk_field_steer(field, NULL, COUNT, x, z, stride, x, z, stride, each));
    for (int i = 0; i < COUNT; i++) {
        EXPECT(each[i] == answers[i % 4] && agents[i].x == (i % 4 ? 0 : -1));
        EXPECT(agents[i].height == 7 && agents[i].z == 0);
    }

    const int32_t fixed_x[2] = {0x18000, -1}, fixed_y[2] = {0x18000, 0};
    int32_t out_x[2], out_y[2];
    OK(mnk_field_steer_fixed(field, 2, fixed_x, fixed_y, 0, out_x, out_y, 0, each));
    EXPECT(out_x[0] == -65536 && out_y[0] == 0 && each[0] == MNK_OK);
    EXPECT(out_x[1] == 0 && out_y[1] == 0 && each[1] == MNK_NOT_FOUND);

    OK(mnk_field_begin(field, grid, &GOAL, 1));
    EXPECT(mnk_field_steer(field, NULL, COUNT, x, z, stride, x, z, stride, each) == MNK_PENDING);
    EXPECT(agents[COUNT - 1].x == 0 && each[COUNT - 1] == MNK_PENDING);
    EXPECT(mnk_field_steer_fixed(field, 2, fixed_x, fixed_y, 0, out_x, out_y, 0, NULL) ==
           MNK_PENDING);
    EXPECT(out_x[0] == 0);
    OK(mnk_field_repair(field, grid));
    free(each);
    free(agents);
}

static void waypoints(mnk_grid *grid, mnk_field *field) {
    uint32_t clear;
    EXPECT(!mnk_grid_line_of_sight(grid, 0, 0, 3, 5, MNK_CORNERS_BOTH_OPEN, &clear) && clear == 1);
    EXPECT(!mnk_grid_line_of_sight(grid, 0, 1, 8, 1, MNK_CORNERS_IGNORE, &clear) && clear == 0);
    EXPECT(!mnk_grid_line_of_sight(grid, 3, 1, 4, 0, MNK_CORNERS_ONE_OPEN, &clear) && clear == 1);
    EXPECT(!mnk_grid_line_of_sight(grid, 3, 1, 4, 0, MNK_CORNERS_BOTH_OPEN, &clear) && clear == 0);
    REFUSES(mnk_grid_line_of_sight(grid, 0, 0, 1, 1, 3, &clear), "corners");

    mnk_point points[2] = {{-1, -1}};
    size_t length;
    EXPECT(mnk_field_waypoints(field, grid, 3, 5, points, 1, &length) == MNK_ERR_BUFFER);
    EXPECT(length == 2 && points[0].x == -1);
    OK(mnk_field_waypoints(field, grid, 3, 5, points, 2, &length));
    EXPECT(points[0].x == 3 && points[0].y == 5 && points[1].x == 0 && points[1].y == 1);
    EXPECT(mnk_field_waypoints(field, grid, 4, 1, NULL, 0, &length) == MNK_NOT_FOUND && !length);
    OK(mnk_grid_set_weight(grid, 8, 5, 2));
    FAILS(mnk_field_waypoints(field, grid, 3, 5, points, 2, &length), MNK_ERR_ARGUMENT, "repair");
    OK(mnk_field_begin(field, grid, &GOAL, 1));
    length = 9;
    EXPECT(mnk_field_waypoints(field, grid, 3, 5, points, 2, &length) == MNK_PENDING && !length);
}

static uint32_t weight_at(const mnk_grid *grid, int32_t x, int32_t y) {
    uint32_t weight;
    OK(mnk_grid_weight(grid, x, y, &weight));
    return weight;
}

static void body_size(mnk_grid *grid) {
    mnk_clearance_options body = {.struct_size = sizeof body, .radius = 1, .falloff_radius = 2};
    mnk_clearance *clearance;
    const mnk_grid *derived;
    OK(mnk_clearance_new(grid, &body, &clearance));
    OK(mnk_clearance_grid(clearance, &derived));
    EXPECT(weight_at(derived, 5, 1) == MNK_BLOCKED && weight_at(derived, 6, 1) == 253);
    EXPECT(weight_at(derived, 7, 1) == 1);
    OK(mnk_grid_set_weight(grid, 4, 1, 5));
    OK(mnk_clearance_update(clearance, grid));
    EXPECT(weight_at(derived, 4, 1) == 5 && weight_at(derived, 6, 1) == 1);
    FAILS(mnk_clearance_update(clearance, derived), MNK_ERR_ARGUMENT, "own grid");

    mnk_grid *larger;
    OK(mnk_grid_new(40, 40, &larger));
    OK(mnk_clearance_update(clearance, larger));
    mnk_grid_free(larger);
    EXPECT(weight_at(derived, 39, 39) == 1);
    mnk_clearance_free(clearance);

    body.radius = -1;
    FAILS(mnk_clearance_new(grid, &body, &clearance), MNK_ERR_ARGUMENT, "radius");
    EXPECT(clearance == NULL);
    body.radius = 1e9;
    FAILS(mnk_clearance_new(grid, &body, &clearance), MNK_ERR_LIMIT, "radius");
    body = (mnk_clearance_options){.struct_size = sizeof body, .falloff_weight = 65536};
    FAILS(mnk_clearance_new(grid, &body, &clearance), MNK_ERR_ARGUMENT, "falloff_weight");
    mnk_clearance_free(NULL);
    OK(mnk_clearance_new(grid, NULL, &clearance));
    mnk_clearance_free(clearance);
}

int main(void) {
    mnk_grid *grid;
    mnk_field *field;
    OK(mnk_grid_new(9, 6, &grid));
    OK(mnk_grid_set_weight(grid, 4, 1, MNK_BLOCKED));
    OK(mnk_field_build(grid, &GOAL, 1, NULL, &field));
    frames(grid);
    steering(grid, field);
    waypoints(grid, field);
    body_size(grid);
    mnk_field_free(field);
    mnk_grid_free(grid);
    puts("passed");
    return EXIT_SUCCESS;
}
