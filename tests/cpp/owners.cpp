// Ownership, statuses and spans. Leaks and double frees show under AddressSanitizer.
#include "support.hpp"

template <class T>
constexpr bool is_move_only_pointer =
    !std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T> &&
    std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T> &&
    sizeof(T) == sizeof(void *);

static_assert(is_move_only_pointer<mnk::Grid> && is_move_only_pointer<mnk::Field> &&
              is_move_only_pointer<mnk::Clearance> && is_move_only_pointer<mnk::Search> &&
              is_move_only_pointer<mnk::Probe>);
static_assert(std::is_convertible_v<const Route &, mnk::Span<const mnk::Point>>);
static_assert(!std::is_convertible_v<const Route &, mnk::Span<mnk::Point>>);
static_assert(!std::is_convertible_v<std::vector<int> &, mnk::Span<const std::uint16_t>>);
static_assert(!std::is_convertible_v<mnk::Pairs<const float>, mnk::Pairs<float>>);

static void a_move_leaves_an_empty_owner_that_refuses_calls() {
    mnk::Grid first = walled_grid();
    const mnk::GridView view = first;
    mnk::Grid second = must(mnk::Grid::create(1, 1));
    second = std::move(first);
    EXPECT(!first && second && second.get() == view.get());
    EXPECT(must(view.size()).width == 5);
    EXPECT(fails(first.fill(1), MNK_ERR_ARGUMENT, "grid"));
    EXPECT(fails(first.write_weights({1}), MNK_ERR_ARGUMENT, "grid"));
    EXPECT(fails(mnk::Clearance().grid().size().status, MNK_ERR_ARGUMENT, "grid"));

    Route route(3);
    EXPECT(fails(mnk::Field().path({0, 0}, route), MNK_ERR_ARGUMENT, "field") && route.empty());
    EXPECT(fails(mnk::Field().json().status, MNK_ERR_ARGUMENT, "field"));
}

static void handles_pass_to_and_from_c() {
    mnk_grid *handle = walled_grid().release();
    EXPECT(must(mnk::GridView(handle).size()).height == 3);
    const mnk::Grid owner(handle);
    EXPECT(owner.get() == handle);
}

static void copies_and_fields_outlive_their_source() {
    mnk::Grid grid = walled_grid();
    const mnk::Grid copy = must(grid.copy());
    const mnk::Field field = must(field_to_top_right(grid).copy());
    OK(grid.fill(9));
    grid = {};
    EXPECT(must(copy.weight({0, 0})) == 1 && must(field.cost({0, 0})) == 8);
}

static void statuses_tell_answers_from_errors() {
    const auto [status, grid] = mnk::Grid::create(MNK_MAX_SIDE + 1, 1);
    EXPECT(!status && !grid && fails(status, MNK_ERR_LIMIT, "65536"));
    EXPECT(std::string(status.name()) == "MNK_ERR_LIMIT" && status.code() == MNK_ERR_LIMIT);

    const auto wall = field_to_top_right(walled_grid()).cost({2, 0});
    EXPECT(!wall && !wall.status.failed() && wall.value == MNK_UNREACHABLE);
    EXPECT(std::string(wall.status.message()) == "MNK_NOT_FOUND");
}

int main() {
    a_move_leaves_an_empty_owner_that_refuses_calls();
    handles_pass_to_and_from_c();
    copies_and_fields_outlive_their_source();
    statuses_tell_answers_from_errors();
}
