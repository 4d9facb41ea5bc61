#include <moonnavkit.hpp>

#include <cstdio>

int main() {
    auto [has_grid, grid] = mnk::Grid::create(32, 32);
    auto [has_sim, sim] = mnk::Simulation::create(grid);
    mnk::UnitOptions body;
    body.radius = 0.4f;
    body.speed = 3;
    const mnk::Unit scout = sim.add(body, {4.5, 4.5}).value;

    mnk::Command move;
    move.kind = MNK_COMMAND_MOVE;
    move.to = {20, 12};
    mnk::Status status = sim.command(move, {scout});
    while (status && sim.read(scout).value.state != MNK_AGENT_ARRIVED) {
        status = sim.step(grid, 1.0f / 30);
    }
    std::puts(status ? "The scout has arrived." : status.message());
}
