// Steering, waypoints, body size and probes.
#include "support.hpp"

struct Vec3 {
    float x, y, z;
};

struct Agent {
    int team;
    Vec3 position;
    float heading_x, heading_z;
};

static mnk::Field corridor_to_its_middle() {
    return must(mnk::Field::build(must(mnk::Grid::create(9, 1)), {{4, 0, 0}}));
}

static void agents_are_steered_where_they_lie() {
    const mnk::Field field = corridor_to_its_middle();
    mnk::Frame frame;
    frame.cell_size = 2;
    std::vector<Agent> agents{{7, {5, 99, 1}, 9, 9}, {7, {15, 99, 1}, 9, 9}, {7, {9, 99, 1}, 9, 9}};
    const auto positions = mnk::pairs(std::as_const(agents), &Agent::position, &Vec3::x, &Vec3::z);
    auto headings = mnk::pairs(agents, &Agent::heading_x, &Agent::heading_z);
    mnk_status each[3];
    OK(field.steer(frame, positions, headings, each));
    EXPECT(agents[0].heading_x == 1 && agents[1].heading_x == -1 && agents[2].heading_x == 0);
    EXPECT(agents[1].heading_z == 0 && agents[1].team == 7 && each[2] == MNK_AT_GOAL);

    EXPECT(fails(field.steer(frame, positions, headings, {each, 2}), MNK_ERR_BUFFER, "each"));
    headings.count = 2;
    EXPECT(fails(field.steer(frame, positions, headings), MNK_ERR_BUFFER, "fewer outputs"));
    std::vector<Vec3> nobody;
    const auto none = mnk::pairs(nobody, &Vec3::x, &Vec3::z);
    OK(field.steer(frame, none, none));
}

static void plain_arrays_are_steered_in_fixed_point() {
    constexpr std::int32_t one = 1 << 16;
    std::int32_t x[] = {one / 2, 7 * one + one / 2}, y[] = {one / 2, one / 2};
    const mnk::Field field = corridor_to_its_middle();
    EXPECT(fails(field.steer_fixed({x, y, 2}, {x, y, 1}), MNK_ERR_BUFFER, "fewer outputs"));
    OK(field.steer_fixed({x, y, 2}, {x, y, 2}));
    EXPECT(x[0] == one && x[1] == -one && y[0] == 0 && y[1] == 0);
}

static void waypoints_are_in_sight_of_each_other() {
    const mnk::Grid grid = walled_grid();
    const mnk::Field field = field_to_top_right(grid);
    Route legs;
    OK(field.waypoints(grid, {1, 0}, legs));
    EXPECT(legs.size() < 8 && legs.front() == (mnk::Point{1, 0}) && legs.back().x == 4);
    const auto direct = grid.line_of_sight(legs.front(), legs.back());
    EXPECT(direct.status == MNK_OK && !direct.value);
    for (std::size_t leg = 1; leg < legs.size(); leg++) {
        EXPECT(grid.line_of_sight(legs[leg - 1], legs[leg]).value);
    }
    mnk::Point room[8];
    EXPECT(must(field.waypoints(grid, {1, 0}, room)) == legs.size() && room[1] == legs[1]);
}

static void a_wide_body_waits_for_a_wide_gap() {
    mnk::Grid grid = walled_grid();
    mnk::ClearanceOptions body;
    body.side = 2;
    mnk::Clearance clearance = must(mnk::Clearance::create(grid, body));
    const mnk::GridView fits = clearance.grid();
    mnk::Field field = must(mnk::Field::build(fits, {{3, 0, 0}}));
    EXPECT(field.cost({0, 0}).status == MNK_NOT_FOUND);
    OK(grid.set_weight({2, 1}, 1));
    OK(clearance.update(grid));
    OK(field.repair(fits));
    EXPECT(must(field.cost({0, 0})) == 5);
}

static void a_probe_answers_without_editing() {
    const mnk::Grid grid = walled_grid();
    const mnk::Field field = field_to_top_right(grid);
    mnk::Probe probe = must(mnk::Probe::create());
    EXPECT(must(probe.would_cut_off(field, grid, {2, 2, 1, 1}, {{0, 0}})));
    EXPECT(!must(probe.would_cut_off(field, grid, {0, 2, 1, 1}, {{0, 0}})));
    EXPECT(must(probe.nearest_reachable(grid, {0, 1}, {2, 0})) == (mnk::Point{1, 0}));
}

int main() {
    agents_are_steered_where_they_lie();
    plain_arrays_are_steered_in_fixed_point();
    waypoints_are_in_sight_of_each_other();
    a_wide_body_waits_for_a_wide_gap();
    a_probe_answers_without_editing();
}
