// What the C++ manual of release 0.1.1 adds. It is never edited to suit a change.
#include <moonnavkit.hpp>

#include <cstdio>
#include <cstdlib>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __LINE__)

namespace {

void check(bool holds, int line) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: the check failed\n", __FILE__, line);
        std::exit(EXIT_FAILURE);
    }
}

struct Unit {
    int health;
    mnk::Agent body;
};

void notes_and_views() {
    const std::string map = "The yard\n.#\n..\n";
    mnk::LoadOptions options;
    options.format = MNK_FORMAT_TEXT_ART;
    const mnk::Grid grid = mnk::Grid::load_memory(map.data(), map.size(), options).value;
    const char *notes = mnk::Grid::last_load_notes();
    CHECK(*notes);

    mnk::Grid view = mnk::Grid::create(2, 2).value;
    CHECK(view.follow(grid, {1, 7}) && view.weight({0, 0}).value == 7);
    CHECK(view.follow(grid, {}, grid) && view.weight({1, 0}).value == MNK_BLOCKED);
}

void covers_and_crowds() {
    const mnk::Grid grid = mnk::Grid::create(64, 64).value;
    const std::vector<mnk::Point> starts{{4, 4}, {6, 4}};
    mnk::Field field = mnk::Field::create().value;
    CHECK(field.begin(grid, {{20, 12, 0}}));
    CHECK(!field.step_cover(grid, starts, 0, 1).failed());
    CHECK(field.cover(grid, starts, 8) && field.info().value.cost_limit == 33);
    CHECK(field.extend(grid, {{0, 0}}, 8) && field.info().value.cost_limit == 41);

    std::vector<Unit> units{{100, {4.5f, 4.5f, 0.4f, 3}}, {100, {6.5f, 9.5f, 0.6f, 2}}, {0, {}}};
    units[0].body.follow(0);
    units[1].body.drive(0, 1);
    mnk::Crowd crowd = mnk::Crowd::create().value;
    for (int tick = 0; tick < 30; tick++) {
        CHECK(crowd.step(grid, {field}, mnk::agents(units, &Unit::body), 0.5f));
    }
    CHECK(units[0].body.state == MNK_AGENT_ARRIVED && units[1].body.y > 20);
    CHECK(!units[0].body.info().value.is_outside_field && units[2].body.order == MNK_ORDER_ABSENT);

    std::vector<mnk::Agent> agents{units[0].body};
    agents[0].hold();
    const std::vector<const mnk::Field *> fields{&field};
    CHECK(crowd.step(grid, fields, agents, 0.5f));
    mnk::Grid busy = mnk::Grid::create(64, 64).value;
    CHECK(crowd.write_congestion(grid, agents, busy) && busy.weight({63, 63}).value == 4);

    mnk::Dispatcher dispatcher = mnk::Dispatcher::create().value;
    CHECK(dispatcher.send(grid, {{24, 12, 1, 1}}, 2, agents));
    CHECK(dispatcher.step(crowd, grid, agents, 4) && agents[0].x >= 24);
}

void floors_and_near_orders() {
    mnk::Grid floors = mnk::Grid::create(16, 8).value;
    CHECK(floors.enclose({0, 0, 8, 8}));
    CHECK(floors.set_links({{{1, 1}, {9, 1}, 12}}));
    CHECK(floors.set_thin_wall({9, 1}, MNK_DIRECTION_PLUS_Y));
    std::vector<mnk::Goal> goals;
    CHECK(floors.goals_near({12, 0, 2, 2}, 3, goals));
    const mnk::Field order = mnk::Field::build(floors, goals).value;
    std::vector<mnk::Position> legs;
    CHECK(order.polyline(floors, {9.25, 1.5}, 0, legs) && legs.back().x == 12.5);
    CHECK(order.next({1, 1}).value == mnk::Point{9, 1});
}

} // namespace

int main() {
    notes_and_views();
    covers_and_crowds();
    floors_and_near_orders();
}
