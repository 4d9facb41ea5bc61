// Shapes, obstacles, heights and bakes.
#include "support.hpp"

#include <limits>

static void shapes_and_obstacles_block_cells() {
    mnk::Grid level = must(mnk::Grid::create(8, 8)), walked = must(mnk::Grid::create(8, 8));
    OK(level.fill_circle({1, 1}, 0.5, MNK_BLOCKED));
    OK(level.fill_polygon({{4, 0}, {8, 0}, {8, 4}}, 0, 5));
    mnk::Obstacles obstacles = must(mnk::Obstacles::create());
    OK(obstacles.set(3, {{2.5, 6.5}, {6.5, 6.5}}, 0.25));
    OK(obstacles.apply(level, walked));
    EXPECT(must(walked.weight({0, 0})) == 0 && must(walked.weight({7, 0})) == 5);
    EXPECT(must(walked.weight({4, 6})) == 0 && must(level.weight({4, 6})) == 1);
    OK(obstacles.remove(3));
    OK(obstacles.apply(level, walked));
    EXPECT(must(walked.weight({4, 6})) == 1);
}

static void a_bake_and_its_heights_give_one_ledge() {
    mnk::Level terrace;
    terrace.bottom = -1, terrace.top = 9, terrace.headroom = 2;
    terrace.cast = [](double x, double, float from, float to, void *) {
        const float ground = x < 2 ? 0.0f : 3.0f;
        return from > ground && ground > to ? ground : std::numeric_limits<float>::quiet_NaN();
    };
    terrace.overlaps = [](double, double, double, float, float, void *) { return 0u; };
    mnk::Grid baked = must(mnk::Grid::create(4, 1)), plain = must(mnk::Grid::create(4, 1));
    std::vector<float> heights(4), found(1);
    mnk::HeightOptions options;
    options.max_drop = 3;
    EXPECT(must(baked.bake({0, 0, 4, 1}, terrace, options, heights)) == (mnk::Point{-1, -1}));
    OK(plain.apply_heights(heights, options));
    EXPECT(must(plain.json()) == must(baked.json()));
    EXPECT(must(baked.line_of_travel({3, 0}, {0, 0})) &&
           !must(baked.line_of_travel({0, 0}, {3, 0})));
    OK(baked.heights_at(heights, {{2.1, 0.5}}, found));
    EXPECT(found[0] == 3 && must(baked.height_at(heights, {1.9, 0.5})) == 0);
}

static void a_simulation_moves_to_a_larger_grid() {
    mnk::Grid small = must(mnk::Grid::create(4, 4)), large = must(mnk::Grid::create(40, 4));
    mnk::Simulation sim = must(mnk::Simulation::create(small));
    mnk::UnitOptions body;
    body.radius = 0.4f, body.speed = 10;
    mnk::Command move;
    move.kind = MNK_COMMAND_MOVE, move.to = {30, 2};
    const mnk::Unit unit = must(sim.add(body, {1, 1}));
    OK(sim.command(move, {unit}));
    OK(sim.set_overlap(0.5));
    OK(sim.move_to_grid(large));
    OK(sim.step(large, 1));
    EXPECT(must(sim.field(unit)) != nullptr);
    OK(sim.step(large, 4));
    EXPECT(must(sim.read(unit)).state == MNK_AGENT_ARRIVED);
}

int main() {
    shapes_and_obstacles_block_cells();
    a_bake_and_its_heights_give_one_ledge();
    a_simulation_moves_to_a_larger_grid();
}
