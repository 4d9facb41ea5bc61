// A map with notes, a move order, a simulation, a crowd and floors.
#include "check.hpp"

struct Unit {
    int health;
    mnk::Agent body;
};

int main() {
    std::string map = "The yard\n";
    for (int row = 0; row < 64; row++) {
        map += std::string(64, '.') + '\n';
    }

    mnk::LoadOptions options;
    options.format = MNK_FORMAT_TEXT_ART;
    const mnk::Grid grid = take(mnk::Grid::load_memory(map.data(), map.size(), options));
    if (const char *notes = mnk::Grid::last_load_notes(); *notes) {
        std::fprintf(stderr, "warning: %s\n", notes);
    }

    const std::vector<mnk::Point> starts{{4, 4}, {6, 4}};
    mnk::Field field = take(mnk::Field::create());
    check(field.begin(grid, {{20, 12, 0}}));
    check(field.cover(grid, starts, 8)); // As far as the starts, and a cost of 8 more.

    mnk::Simulation sim = take(mnk::Simulation::create(grid));
    mnk::UnitOptions body;
    body.radius = 0.4f;
    body.speed = 3;
    const mnk::Unit scout = take(sim.add(body, {4.5, 4.5}));

    mnk::Command move;
    move.kind = MNK_COMMAND_MOVE;
    move.to = {20, 12};
    check(sim.command(move, {scout}));
    check(sim.step(grid, 10));
    const mnk::UnitState state = take(sim.read(scout));
    if (state.state != MNK_AGENT_ARRIVED) {
        return EXIT_FAILURE;
    }

    std::vector<Unit> units{{100, {4.5f, 4.5f, 0.4f, 3}}, {100, {6.5f, 4.5f, 0.6f, 2}}};
    for (Unit &unit : units) {
        unit.body.follow(0); // An index into the step's fields.
    }
    mnk::Crowd crowd = take(mnk::Crowd::create());
    for (int tick = 0; tick < 900; tick++) {
        check(crowd.step(grid, {field}, mnk::agents(units, &Unit::body), 1.0f / 30));
    }

    mnk::Grid floors = take(mnk::Grid::create(16, 8));
    check(floors.enclose({0, 0, 8, 8}));
    check(floors.set_links({{{1, 1}, {9, 1}, 12}})); // From, to and cost.
    check(floors.set_thin_wall({9, 1}, MNK_DIRECTION_PLUS_Y));

    // To this area, or as near as each agent can get within 3 cells.
    std::vector<mnk::Goal> goals;
    check(floors.goals_near({12, 0, 2, 2}, 3, goals));
    const mnk::Field order = take(mnk::Field::build(floors, goals));
    std::vector<mnk::Position> legs;
    check(order.polyline(floors, {9.25, 1.5}, 0, legs));

    if (legs.back().x != 12.5 || take(order.next({1, 1})) != mnk::Point{9, 1}) {
        return EXIT_FAILURE;
    }
    const bool is_small = take(field.info()).cost_limit == 33;
    return is_small && units[0].body.state == MNK_AGENT_ARRIVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
