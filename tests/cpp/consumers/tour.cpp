// Steering, a new wall, sliced work, waypoints and a wide body.
#include "check.hpp"

struct Vec3 {
    float x, y, z;
};
struct Agent {
    Vec3 position, heading;
};

int main() {
    mnk::Grid grid = take(mnk::Grid::create(64, 64));
    mnk::FieldOptions options;
    options.movement = MNK_MOVE_ANY_ANGLE;
    mnk::Field field = take(mnk::Field::build(grid, {{60, 4, 0}}, options));

    // After an edit, repair only what it changed.
    check(grid.fill({32, 0, 1, 40}, MNK_BLOCKED));
    check(grid.set_weight({32, 4}, 1)); // A narrow door.
    check(field.repair(grid));

    // Or spread the work over frames.
    check(field.begin(grid, {{50, 4, 0}}));
    mnk::Status status = MNK_PENDING;
    while (status == MNK_PENDING) {
        status = field.step(grid, 2000);
    }
    check(status);

    // Steer many agents on the XZ plane in one call, in your own structs.
    std::vector<Agent> agents(1000, Agent{{2.25f, 0, 2.25f}, {}});
    mnk::Frame frame;
    frame.cell_size = 0.5;
    check(field.steer(frame, mnk::pairs(agents, &Agent::position, &Vec3::x, &Vec3::z),
                      mnk::pairs(agents, &Agent::heading, &Vec3::x, &Vec3::z)));

    // A body of 2 x 2 cells goes round by the wall's end, in straight legs.
    mnk::ClearanceOptions body;
    body.side = 2;
    const mnk::Clearance tank = take(mnk::Clearance::create(grid, body));
    const mnk::Field tank_field = take(mnk::Field::build(tank.grid(), {{50, 4, 0}}, options));
    std::vector<mnk::Point> waypoints;
    check(tank_field.waypoints(tank.grid(), {4, 4}, waypoints));

    bool goes_round = false;
    for (const mnk::Point corner : waypoints) {
        goes_round |= corner.y >= 40;
    }
    return goes_round && agents.back().heading.x > 0.9f ? EXIT_SUCCESS : EXIT_FAILURE;
}
