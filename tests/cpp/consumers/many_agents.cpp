// Prints what the routes of the many-agent workload cost in all.
#include <moonnavkit.hpp>

#include <cstdio>

static std::uint16_t weight_at(int x, int y) {
    const int base = (707 + 73 * x + 997 * y) * 37 + 17, salt = 131 * 37;
    const bool rough = (base + 2 * salt) % 100 < 45 && (x != 31 || y != 31);
    return static_cast<std::uint16_t>(rough ? 2 + (base + 3 * salt) % 8 : 1);
}

static int report(mnk::Status status) {
    std::fprintf(stderr, "%s\n", status.message());
    return 1;
}

int main() {
    std::vector<std::uint16_t> weights;
    for (int cell = 0; cell < 32 * 32; cell++) {
        weights.push_back(weight_at(cell % 32, cell / 32));
    }
    auto [created, grid] = mnk::Grid::create(32, 32);
    if (!created) {
        return report(created);
    }
    if (const mnk::Status written = grid.write_weights(weights); !written) {
        return report(written);
    }
    const mnk::Goal goals[] = {{31, 31, 0}}; // x, y, start cost
    const auto [built, field] = mnk::Field::build(grid, goals);
    if (!built) {
        return report(built);
    }

    unsigned total = 0;
    for (int agent = 0; agent < 64; agent++) {
        if (const auto cost = field.cost({agent % 8 * 4, agent / 8 * 4})) {
            total += cost.value;
        }
    }
    std::printf("Total route cost: %u\n", total);
}
