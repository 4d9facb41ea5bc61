/* A robot drives to the nearest dock on a ROS map, and finds a new way when a pallet falls. */
#include "check.h"

#include <math.h>

#define ROBOT_RADIUS 0.35 /* All lengths are in metres. */
#define PALLET_SIDE 1.2

typedef struct {
    const char *name;
    double x, y;
} place;

static const place DOCKS[] = {{"west", -0.5, 3.2}, {"south", 15.5, 0.2}, {"east", 26.0, 13.2}};
static const place ROBOT = {"robot", 12.0, 11.2};
static const place PALLET = {"pallet", 13.8, 11.2};

static mnk_point cell_at(const mnk_frame *frame, double x, double y) {
    mnk_point cell;
    check(mnk_frame_world_to_cell(frame, x, y, &cell));
    return cell;
}

static void print_route(const mnk_field *field, const mnk_grid *grid, const mnk_frame *frame) {
    const mnk_point robot = cell_at(frame, ROBOT.x, ROBOT.y);
    uint32_t dock;
    if (check(mnk_field_goal(field, robot.x, robot.y, &dock)) == MNK_NOT_FOUND) {
        printf("No dock can be reached.\n");
        return;
    }
    mnk_point waypoints[64];
    size_t count;
    check(mnk_field_waypoints(field, grid, robot.x, robot.y, waypoints, COUNT(waypoints), &count));

    double length = 0, last_x = 0, last_y = 0;
    for (size_t i = 0; i < count; i++) {
        double x, y;
        check(mnk_frame_cell_to_world(frame, waypoints[i].x, waypoints[i].y, &x, &y));
        printf("  %7.3f %7.3f\n", x, y);
        length += i == 0 ? 0 : hypot(x - last_x, y - last_y);
        last_x = x;
        last_y = y;
    }
    printf("That is %.1f m to the %s dock.\n", length, DOCKS[dock].name);
}

/* On a real robot, pass a costmap's changed window to mnk_grid_write_costmap instead. */
static void drop_pallet(mnk_grid *map, const mnk_frame *frame) {
    const int32_t side = (int32_t)lround(PALLET_SIDE / frame->cell_size);
    const mnk_point centre = cell_at(frame, PALLET.x, PALLET.y);
    const mnk_rect area = {centre.x - side / 2, centre.y - side / 2, side, side};
    check(mnk_grid_fill(map, &area, MNK_BLOCKED));
}

int main(void) {
    mnk_grid *map;
    mnk_frame frame = {.struct_size = sizeof frame};
    check(mnk_grid_load("maps/warehouse.yaml", NULL, &map));
    check(mnk_grid_get_frame(map, &frame));

    /* The robot plans as a point, on a grid whose walls have grown by its radius. */
    const mnk_clearance_options body = {.struct_size = sizeof body, .radius = ROBOT_RADIUS};
    mnk_clearance *clearance;
    const mnk_grid *inflated;
    check(mnk_clearance_new(map, &body, &clearance));
    check(mnk_clearance_grid(clearance, &inflated));

    mnk_goal goals[COUNT(DOCKS)];
    for (size_t i = 0; i < COUNT(DOCKS); i++) {
        const mnk_point cell = cell_at(&frame, DOCKS[i].x, DOCKS[i].y);
        goals[i] = (mnk_goal){.x = cell.x, .y = cell.y};
    }
    const mnk_field_options options = {.struct_size = sizeof options,
                                       .movement = MNK_MOVE_ANY_ANGLE};
    mnk_field *field;
    check(mnk_field_build(inflated, goals, COUNT(goals), &options, &field));
    printf("Waypoints from (%.1f, %.1f):\n", ROBOT.x, ROBOT.y);
    print_route(field, inflated, &frame);

    drop_pallet(map, &frame);
    check(mnk_clearance_update(clearance, map));
    check(mnk_field_repair(field, inflated));
    printf("With a %s in the aisle at (%.1f, %.1f):\n", PALLET.name, PALLET.x, PALLET.y);
    print_route(field, inflated, &frame);

    mnk_field_free(field);
    mnk_clearance_free(clearance);
    mnk_grid_free(map);
    return EXIT_SUCCESS;
}
