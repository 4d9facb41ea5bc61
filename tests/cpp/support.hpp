// What the C++ tests share, beyond the C tests' checks.
#ifndef SUPPORT_HPP
#define SUPPORT_HPP

#include "../c/expect.h"

#include <moonnavkit.hpp>

using Route = std::vector<mnk::Point>;

template <class T> T must(mnk::Result<T> result) {
    OK(result.status);
    return std::move(result.value);
}

inline bool fails(mnk::Status status, mnk_status code, const char *word) {
    return status.failed() && status == code && strstr(status.message(), word);
}

// . . # . .
// . . # . .
// . . . . .
inline mnk::Grid walled_grid() {
    mnk::Grid grid = must(mnk::Grid::create(5, 3));
    OK(grid.fill({2, 0, 1, 2}, MNK_BLOCKED));
    return grid;
}

inline mnk::Field field_to_top_right(mnk::GridView grid) {
    return must(mnk::Field::build(grid, {{4, 0, 0}}));
}

#endif
